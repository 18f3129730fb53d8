// The help panel: a hint, the approach, or a solution whose attempts are shown as they are judged.

import { call, follow, refusalNotice } from "./api.js";
import { isStarted, program, putProgram } from "./desk.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { textBlock, verdictIcon, verdictName } from "./result-parts.js";

const buttons = new Map([...document.querySelectorAll("[data-level]")].map((button) => [button.dataset.level, button]));
const asked = new Set(); // levels, since the page was loaded

for (const [level, button] of buttons) button.onclick = () => ask(level, button);
if (buttons.size) restore();

async function ask(level, button) {
  if (button.ariaDisabled === "true") return;
  asked.add(level);
  const { problem, language, source } = program();
  const answer = answerView(button, announce);
  byId("answers").prepend(answer.section);
  try {
    const draft = level === "hint" && isStarted() && { source };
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
      const answer = answerView(buttons.get(job.level), job.status === "done" ? () => {} : announce);
      byId("answers").append(answer.section);
      follow("solve", job, answer);
    }
  } catch {
    byId("answers").append(el("p.notice.warning", "Your earlier answers could not be loaded. Reload to try again."));
  }
}

/** The button is off until the answer is whole. `tell` takes news for a screen reader. */
function answerView(button, tell) {
  button.ariaDisabled = "true";
  const title = button.querySelector("strong").textContent;
  const [trouble, attempts, ending] = [el("div"), el("div.stack"), el("div.stack", el("p.working", "Asking…"))];

  function show(job) {
    for (const [index, attempt] of job.attempts.entries()) showAttempt(attempts, index, attempt, tell);
    while (attempts.children.length > job.attempts.length) attempts.lastChild.remove();
    if (job.status !== "done") return fill(ending, el("p.working", job.stage || "In the queue…"));
    button.ariaDisabled = null;
    fill(ending, endingOf(job));
    renderMaths(ending);
    tell(job.error || `${title}: the answer is in the help panel.`);
  }

  function refuse(error) {
    button.ariaDisabled = null;
    fill(ending, refusalNotice(error));
  }

  return { section: el("section.answer.stack", el("h2", title), trouble, attempts, ending), show, trouble, refuse };
}

/** Changed in place, so that an attempt that is being read stays open. */
function showAttempt(list, index, { number, verdict, source, feedback }, tell) {
  const row = list.children[index] ?? list.appendChild(el("details.attempt"));
  const state = JSON.stringify([verdict, source, feedback]);
  if (row.dataset.state === state) return;
  row.dataset.state = state;
  const outcome = verdict ? verdictName(verdict) : "No verdict yet";
  fill(
    row,
    el("summary", `Attempt ${number} `, el(`span.verdict.${verdict ?? ""}`, verdictIcon(verdict), outcome)),
    el(
      "div.stack",
      source && textBlock("Program", source),
      feedback && textBlock("Told to the model", feedback, { wrapped: true }),
    ),
  );
  tell(`Attempt ${number}: ${outcome}`);
}

function endingOf(job) {
  const text = el(job.level === "full" ? `div.notice.${job.solved ? "success" : "warning"}` : "div.statement");
  text.innerHTML = job.text_html; // the server has sanitised it
  const use = el(
    "button.button.quiet.small",
    { onclick: () => putProgram(job.language, job.source, "This is the model's program.") },
    "Open in editor",
  );
  return [
    job.error && el("p.notice.error", job.error),
    text,
    job.solved && textBlock("The model's program", job.source, { action: use }),
    job.solved && el("p.muted", "It does not count as your submission."),
  ];
}
