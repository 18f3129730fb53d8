// The problem page: send what is in the editor, and show what comes of it.

import { call, refusalNotice } from "./api.js";
import { program, selectLine } from "./desk.js";
import { byId, fill } from "./dom.js";
import "./help.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { showTab } from "./panes.js";
import { showResult } from "./results.js";

const following = new Map(); // a panel follows one job at a time: a browser has few connections to spare

function restart(panel) {
  following.get(panel)?.abort();
  return following.set(panel, new AbortController()).get(panel).signal;
}

function show(panel, kind, job) {
  const onDone = ({ verdict }) => kind === "submission" && verdict === "AC" && (byId("solved").hidden = false);
  showResult(panel, kind, job, { selectLine, onDone, signal: restart(panel) });
}

function sendOnClick(button, kind, tab, panel, extra = () => ({})) {
  button?.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true"; // `disabled` would drop the keyboard's focus
    showTab(tab);
    try {
      show(panel, kind, await call(`${kind}s/`, { ...program(), ...extra() }));
    } catch (error) {
      restart(panel);
      fill(panel, refusalNotice(error));
    }
    panel.scrollTop = 0;
    panel.closest(".card").scrollIntoView({ block: "nearest" });
    // On a fast site the reply comes between the two halves of a double click.
    setTimeout(() => (button.ariaDisabled = null), 400);
  });
}

if (page.user) {
  sendOnClick(byId("submit"), "submission", byId("result-tab"), byId("result"));
  sendOnClick(byId("run-samples"), "trial", byId("result-tab"), byId("result"));
  sendOnClick(byId("run-own"), "run", byId("own-tab"), byId("own-result"), () => ({ stdin: byId("stdin").value }));
}

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("a")) return;
  event.preventDefault();
  if (!event.repeat) byId(event.target.id === "stdin" ? "run-own" : event.shiftKey ? "run-samples" : "submit")?.click();
});

renderMaths(byId("statement"));
if (page.submission) show(byId("result"), "submission", page.submission);
