// The edit that proved a line. The site gives it only when it is asked for.

import { call, refusalNotice } from "./api.js";
import { marked } from "./diff.js";
import { el, fill } from "./dom.js";
import { textBlock } from "./result-parts.js";

const CONTEXT_LINES = 2;

export function fixView(explanationId, source) {
  const view = el("div.fix.stack");
  const button = el("button.button.small", { onclick: reveal }, "Show the fix");

  async function reveal() {
    try {
      const fix = await call(`explanations/${explanationId}/fix/`, {});
      const block = textBlock("The fix", fix.source, { content: difference(source, fix.source) });
      fill(view, block, el("p.muted", "It passes the tests. Check that it also says what you mean."));
      block.querySelector("pre").focus(); // the button that had the focus is gone
    } catch (error) {
      fill(view, button, refusalNotice(error));
      button.focus();
    }
  }

  return fill(view, button);
}

/** The edit is in one place, so what the two share at the start and at the end is all that they share. */
function difference(source, mended) {
  const [before, after] = [source, mended].map((text) => text.trimEnd().split("\n"));
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [gone, come] = [before, after].map((lines) => lines.slice(head, lines.length - tail));
  const [right, wrong] = gone.length === 1 && come.length === 1 ? marked(come[0], gone[0], true) : [];

  const width = String(before.length + come.length).length;
  const rows = (selector, sign, lines, first, content) =>
    lines.map((line, index) =>
      el(selector, el("span.place", `${String(first + index + 1).padStart(width)} ${sign} `), content ?? line),
    );
  const [start, end] = [Math.max(0, head - CONTEXT_LINES), after.length - tail];
  return [
    ...rows("span", " ", before.slice(start, head), start),
    ...rows("del.error", "−", gone, head, wrong),
    ...rows("ins.success", "+", come, head, right),
    ...rows("span", " ", after.slice(end, end + CONTEXT_LINES), end),
  ];
}
