// Typeset the formulas of a document, or of the excerpts that a search found.

import { renderMaths } from "./maths.js";

const narrow = matchMedia("(width < 56rem)").matches;
if (narrow) document.querySelector(".contents")?.removeAttribute("open");

// A long document has a thousand formulas. The part that the address names comes first, and the page stays usable.
const target = document.querySelector("section:target");
for (const part of [target, ...document.querySelectorAll("[data-maths]")].filter(Boolean)) {
  await renderMaths(part);
  await new Promise((resolve) => setTimeout(resolve));
}
