// The help panel: a hint, the approach, or a solution or a repair whose attempts are shown as they are judged.

import { call, follow, refusalNotice } from "./api.js";
import { diffBlock, showAttempts, stepsView } from "./attempts.js";
import { isStarted, program, putProgram } from "./desk.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { referralForm } from "./referrals.js";
import { textBlock } from "./result-parts.js";
import { gettext } from "./words.js";

// By kind: a level, or "repair", which is the level `full` with the student's draft.
const buttons = new Map([...document.querySelectorAll("[data-level]")].map((button) => [button.dataset.level, button]));
const asked = new Set(); // levels, since the page was loaded

for (const [kind, button] of buttons) button.onclick = () => ask(kind, button);
if (buttons.size) restore();

async function ask(kind, button) {
  if (button.ariaDisabled === "true") return;
  const { problem, language, source } = program();
  const level = kind === "repair" ? "full" : kind;
  const answer = answerView(button, announce);
  byId("answers").prepend(answer.section);
  try {
    if (kind === "repair" && !isStarted())
      throw new Error(gettext("There is no code to repair yet. Write it in the editor."));
    asked.add(level);
    const draft = ["hint", "repair"].includes(kind) && isStarted() && { source };
    follow("solve", await call("solves/", { problem, language, level, ...draft }), answer);
  } catch (error) {
    answer.refuse(error);
  }
}

/** Bring back the latest answer of each level: asking again would spend the user's share. */
async function restore() {
  try {
    const { results } = await call(`solves/?problem=${page.problem}&latest=true`);
    for (const job of results.filter(({ level }) => buttons.has(level) && !asked.has(level))) {
      const button = buttons.get(job.level === "full" && job.from_draft ? "repair" : job.level);
      const answer = answerView(button, job.status === "done" ? () => {} : announce);
      byId("answers").append(answer.section);
      follow("solve", job, answer);
    }
  } catch {
    byId("answers").append(
      el("p.notice.warning", gettext("Your earlier answers could not be loaded. Reload to try again.")),
    );
  }
}

/** The button is off until the answer is whole. `tell` takes news for a screen reader. */
function answerView(button, tell) {
  button.ariaDisabled = "true";
  const title = button.querySelector("strong").textContent;
  const [trouble, attempts, ending] = [
    el("div"),
    el("div.stack"),
    el("div.stack", el("p.working", gettext("Asking…"))),
  ];
  let isWhole = false;

  function show(job) {
    if (isWhole) return; // or a question that is being typed would be lost
    isWhole = job.status === "done";
    showAttempts(attempts, job.attempts, tell);
    fill(ending, isWhole ? endingOf(job) : progressOf(job));
    renderMaths(ending);
    if (!isWhole) return;
    button.ariaDisabled = null;
    tell(job.error || gettext("{title}: the answer is in the help panel.", { title }));
  }

  function refuse(error) {
    button.ariaDisabled = null;
    fill(ending, refusalNotice(error));
  }

  return { section: el("section.answer.stack", el("h2", title), trouble, attempts, ending), show, trouble, refuse };
}

function progressOf(job) {
  const inAStep = job.steps.some(({ status }) => status === "started");
  return [
    job.text && textOf(job, "div.statement"),
    job.steps.length > 0 && stepsView(job.steps),
    !inAStep && el("p.working", job.stage || gettext("In the queue…")),
  ];
}

function endingOf(job) {
  const text = textOf(job, job.level === "full" ? `div.notice.${job.solved ? "success" : "warning"}` : "div.statement");
  return [
    job.error && el("p.notice.error", job.error),
    job.text && text,
    ...(job.solved && job.attempts.at(-1)?.origin !== "student" ? solutionOf(job) : []),
    job.referable && referralForm(job),
  ];
}

function solutionOf({ language, source, diff }) {
  const use = el(
    "button.button.quiet.small",
    { onclick: () => putProgram(language, source, gettext("This is the accepted program.")) },
    gettext("Open in editor"),
  );
  return [
    diff && diffBlock(gettext("Changes to your program"), diff),
    textBlock(gettext("The accepted program"), source, { action: use }),
    el("p.muted", gettext("It does not count as your submission.")),
  ];
}

function textOf(job, selector) {
  const text = el(selector);
  text.innerHTML = job.text_html; // the server has sanitised it
  return text;
}
