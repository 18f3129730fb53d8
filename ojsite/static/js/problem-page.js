// The problem page: send what is in the editor, and show what comes of it.

import { call, refusalNotice } from "./api.js";
import { deliver, resumeDelivery } from "./delivery.js";
import { markLines, program, selectLine } from "./desk.js";
import { byId, el, fill } from "./dom.js";
import { expectation, takeExample } from "./counterexample.js";
import { checkHandedIn, closure, noteSubmission } from "./handing-in.js";
import "./help.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { showTab } from "./panes.js";
import { showResult } from "./results.js";
import { gettext } from "./words.js";

const onward = byId("onward")?.content.firstElementChild; // in a course's work, its own strip leads on
const following = new Map(); // a panel follows one job at a time: a browser has few connections to spare

function restart(panel) {
  following.get(panel)?.abort();
  return following.set(panel, new AbortController()).get(panel).signal;
}

/** `sent` is false for the submission that the page was loaded with. */
function show(panel, kind, job, sent = true) {
  const onDone = (done) => {
    if (kind !== "submission") return;
    if (done.verdict === "AC") {
      byId("solved").hidden = false;
      if (onward) panel.querySelector(".headline").append(onward);
    }
    if (sent) noteSubmission(done);
  };
  if (panel === byId("result")) markLines(job, []); // their explanation is leaving
  const options = { selectLine, markLines: markAndLink, runExample, onDone, signal: restart(panel) };
  showResult(panel, kind, job, options);
  if (sent && job.withheld) checkHandedIn(panel, job, options);
}

function markAndLink(judged, marks) {
  const linked = marks.map((mark) => ({ ...mark, onClick: () => (showTab(byId("result-tab")), mark.onClick()) }));
  markLines(judged, linked);
}

function runExample(example) {
  byId("stdin").value = example.input;
  fill(byId("own-expected"), expectation(example));
  byId("run-own").click();
  showTab(byId("own-tab"));
  byId("run-own").focus(); // the button that had the focus is in the other tab
}

function replace(panel, notice) {
  restart(panel);
  fill(panel, notice);
}

const outcomes = {
  received: (job) => show(byId("result"), "submission", job),
  refused: (notice) => replace(byId("result"), notice),
};

function submit() {
  replace(byId("result"), el("p.empty", gettext("Sending your program…"))); // an earlier verdict would pass for this one's
  return deliver({ ...program(), contest: page.work?.id }, outcomes);
}

const tryOut = async (panel, kind, extra) => show(panel, kind, await call(`${kind}s/`, { ...program(), ...extra }));

function sendOnClick(button, tab, panel, send) {
  button?.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true"; // `disabled` would drop the keyboard's focus
    showTab(tab);
    try {
      if (closure()) throw new Error(closure());
      await send(panel);
    } catch (error) {
      replace(panel, refusalNotice(error));
    }
    panel.scrollTop = 0;
    panel.closest(".card").scrollIntoView({ block: "nearest" });
    // On a fast site the reply comes between the two halves of a double click.
    setTimeout(() => (button.ariaDisabled = null), 400);
  });
}

if (page.user) {
  const runOwn = (panel) => tryOut(panel, "run", { stdin: byId("stdin").value });
  sendOnClick(byId("submit"), byId("result-tab"), byId("result"), submit);
  sendOnClick(byId("run-samples"), byId("result-tab"), byId("result"), (panel) => tryOut(panel, "trial"));
  sendOnClick(byId("run-own"), byId("own-tab"), byId("own-result"), runOwn);
  byId("stdin").oninput = () => fill(byId("own-expected"));
}

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.closest("a")) return;
  event.preventDefault();
  if (!event.repeat) byId(event.target.id === "stdin" ? "run-own" : event.shiftKey ? "run-samples" : "submit")?.click();
});

renderMaths(byId("statement"));
if (page.submission) show(byId("result"), "submission", page.submission, false);
if (page.user) resumeDelivery(outcomes);
const example = page.opened && takeExample();
if (example) runExample(example);
