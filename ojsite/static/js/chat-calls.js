// The tools that a model called in one turn.

import { el, fill, icon } from "./dom.js";
import { page } from "./page-data.js";
import { textBlock } from "./result-parts.js";
import { gettext, pgettext } from "./words.js";

const STATES = {
  running: { word: pgettext("tool", "Running"), tone: "working", sign: "run" },
  done: { word: pgettext("tool", "Done"), tone: "success", sign: "pass" },
  failed: { word: pgettext("tool", "Failed"), tone: "error", sign: "fail" },
  repeated: { word: gettext("Not run again"), tone: "", sign: "tried" },
};

/** Changed in place, so that a call that is being read stays open. `tell` takes news for a screen reader. */
export function showCalls(list, calls, tell) {
  for (const [index, call] of calls.entries()) {
    const row = list.children[index] ?? list.appendChild(el("details.call", el("summary"), el("div.pair")));
    const state = JSON.stringify(call);
    if (row.dataset.state === state) continue;
    const { word, tone, sign } = STATES[call.status];
    const doing = page.tools[call.name] ?? gettext("An unknown tool");
    if (call.status === "failed" && row.dataset.status !== "failed") tell(`${doing}: ${word}`);
    Object.assign(row.dataset, { state, status: call.status });
    const [summary, body] = row.children;
    fill(
      summary,
      el(`span.verdict.${tone}`, icon(sign), call.status === "done" ? el("span.unseen", word) : word),
      " ",
      el("strong", doing),
      " ",
      el("span.muted", call.result),
    );
    const given = Object.entries(call.arguments).map(([name, it]) => textBlock(name, String(it), { wrapped: true }));
    fill(body, given.length ? given : el("p.muted", gettext("There are no arguments to show.")));
  }
  while (list.children.length > calls.length) list.lastChild.remove();
}
