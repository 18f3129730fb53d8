// The live previews of the statement and the editorial, and putting images into the statement.

import { renderMaths } from "../js/maths.js";
import { gettext } from "../js/words.js";
import { ask } from "./server.js";

const PAUSE_MS = 200;
const statement = document.getElementById("id_statement");
const { url } = document.getElementById("preview").dataset;

/** Keep `preview` showing what is typed in `field`, and return a function that refreshes it. */
function live(field, preview) {
  let timer;
  let latest = 0;

  async function render() {
    const turn = ++latest;
    const draft = document.createElement("template");
    const markdown = field.value || field.placeholder;
    try {
      if (markdown) draft.innerHTML = await (await ask(url, [["statement", markdown]])).text();
      pointAtUploads(draft.content);
      await renderMaths(draft.content);
    } catch (error) {
      draft.content.replaceChildren(gettext("No preview. {reason}", { reason: error.message }));
    }
    if (turn !== latest) return;
    preview.replaceChildren(draft.content);
    preview.classList.toggle("example", !field.value);
  }

  function refresh() {
    clearTimeout(timer);
    timer = setTimeout(render, PAUSE_MS);
  }

  field.addEventListener("input", refresh);
  render();
  return refresh;
}

function pointAtUploads(root) {
  const chips = [...document.querySelectorAll("[data-image]:not(:has(:checked))")];
  const addresses = new Map(chips.map((chip) => [chip.dataset.image, chip.dataset.url]));
  const nameIn = (address) => decodeURIComponent(address.split("#")[0].split("/").pop());
  for (const image of root.querySelectorAll("img")) {
    const name = nameIn(image.getAttribute("src") ?? "");
    const gap = Object.assign(document.createElement("span"), { className: "bad" });
    gap.textContent = name
      ? gettext("[No image named {name} has been added]", { name })
      : gettext("[Only images added below are shown]");
    if (!document.getElementById("id_images")) gap.textContent = gettext("[A document shows no images]");
    if (addresses.has(name)) image.src = addresses.get(name);
    else image.replaceWith(gap);
  }
  for (const link of root.querySelectorAll("a[href]")) {
    link.target = "_blank";
    const address = link.getAttribute("href");
    if (address.startsWith("/problems/preview/files/")) link.href = addresses.get(nameIn(address)) ?? address;
  }
}

export function refreshPreview() {
  for (const refresh of refreshers) refresh();
}

export function insertImage(name) {
  const address = encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");
  const mark = /\.(png|jpe?g|gif|svg|webp)$/i.test(name) ? "!" : "";
  const markdown = `${mark}[${name.replace(/[[\]\\]/g, "")}](${address})`;
  statement.setRangeText(markdown, statement.selectionEnd, statement.selectionEnd, "end");
  statement.focus();
  statement.dispatchEvent(new Event("input", { bubbles: true }));
}

const refreshers = [live(statement, document.getElementById("preview"))];
const editorial = document.getElementById("id_editorial"); // a document's page has none
if (editorial) refreshers.push(live(editorial, document.getElementById("editorial-preview")));
