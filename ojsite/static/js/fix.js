// The edit that proved a line. The site gives it only when it is asked for.

import { diff } from "../vendor/codemirror/codemirror.js";
import { call, refusalNotice } from "./api.js";
import { marked } from "./diff.js";
import { el, fill } from "./dom.js";
import { textBlock } from "./result-parts.js";
import { gettext } from "./words.js";

const CONTEXT_LINES = 2;

export function fixView(explanationId, source) {
  const view = el("div.fix.stack");
  const button = el("button.button.small", { onclick: reveal }, gettext("Show the fix"));

  async function reveal() {
    try {
      const fix = await call(`explanations/${explanationId}/fix/`, {});
      const block = textBlock(gettext("The fix"), fix.source, { content: difference(source, fix.source) });
      fill(view, block, el("p.muted", gettext("It passes the tests. Check that it also says what you mean.")));
      block.querySelector("pre").focus(); // the button that had the focus is gone
    } catch (error) {
      fill(view, button, refusalNotice(error));
      button.focus();
    }
  }

  return fill(view, button);
}

/** Each changed place with the lines around it. A model's fix may have several. */
function difference(source, mended) {
  const [before, after] = [source, mended].map((text) => text.trimEnd().split("\n"));
  // One letter for each distinct line, so that a comparison of strings compares whole lines.
  const distinct = [...new Set([...before, ...after])];
  const letters = new Map(distinct.map((line, index) => [line, String.fromCharCode(index + 1)]));
  const changes = diff(...[before, after].map((lines) => lines.map((line) => letters.get(line)).join("")));
  const width = String(Math.max(before.length, after.length)).length;
  const rows = (selector, sign, lines, start, end, content) =>
    lines
      .slice(start, end)
      .map((line, index) =>
        el(selector, el("span.place", `${String(start + index + 1).padStart(width)} ${sign} `), content ?? line),
      );
  let shown = 0;
  return changes.flatMap(({ fromA, toA, fromB, toB }, index) => {
    const [right, wrong] = toA - fromA === 1 && toB - fromB === 1 ? marked(after[fromB], before[fromA], true) : [];
    const start = Math.max(shown, fromB - CONTEXT_LINES);
    const gap = index > 0 && start > shown && el("span.place", "⋯");
    shown = Math.min(toB + CONTEXT_LINES, changes[index + 1]?.fromB ?? after.length);
    return [
      gap,
      ...rows("span", " ", after, start, fromB),
      ...rows("del.error", "−", before, fromA, toA, wrong),
      ...rows("ins.success", "+", after, fromB, toB, right),
      ...rows("span", " ", after, toB, shown),
    ];
  });
}
