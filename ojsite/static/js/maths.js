// Typeset the TeX that problems/maths.py marked. Its styles come with css/statement.css.

import { letKeysScroll } from "./scrolling.js";

const OPENING = /[\p{Ps}\p{Pi}"'¿¡]{1,4}$/u;
const CLOSING = /^[\p{Pe}\p{Pf}\p{Po}]{1,4}/u;
const SHORT_CHARS = 40; // as typeset; a longer formula is better broken across lines

// A browser may break a line on either side of a formula, even next to a bracket or a comma.
function keepPunctuation(formula) {
  if (formula.querySelector(".katex-html").textContent.length > SHORT_CHARS) return;
  const take = (node, pattern) => {
    const found = node instanceof Text && node.data.match(pattern);
    if (!found) return "";
    node.deleteData(found.index, found[0].length);
    return found[0];
  };
  const before = take(formula.previousSibling, OPENING);
  const after = take(formula.nextSibling, CLOSING);
  if (!before && !after) return;
  const group = Object.assign(document.createElement("span"), { className: "punctuated" });
  formula.replaceWith(group);
  group.append(before, formula, after);
}

/** All rendered Markdown comes through here, and only afterwards is it known what in it is too wide. */
export async function renderMaths(root) {
  await typeset(root.querySelectorAll(".math.inline, .math.block"));
  letKeysScroll(root.querySelectorAll(".statement :is(pre, table, .math.block), .excerpt"));
}

async function typeset(formulas) {
  if (!formulas.length) return;
  const { default: katex } = await import("../vendor/katex/katex.js");
  for (const formula of formulas) {
    if ("tex" in formula.dataset) continue;
    const tex = (formula.dataset.tex = formula.textContent);
    try {
      katex.render(tex, formula, { displayMode: formula.matches(".block"), strict: false, maxSize: 50 });
      if (formula.matches(".inline")) keepPunctuation(formula);
    } catch (error) {
      formula.textContent = tex;
      formula.title = error.message;
      formula.classList.add("broken");
    }
  }
}
