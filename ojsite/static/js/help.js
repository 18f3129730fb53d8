// The help panel: a hint, the approach, or a solution whose attempts are shown as they are judged.

import { call, follow, refusalNotice } from "./api.js";
import { isStarted, program, putProgram } from "./desk.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { textBlock, verdictIcon, verdictName } from "./result-parts.js";

for (const button of document.querySelectorAll("[data-level]")) button.onclick = () => ask(button);

async function ask(button) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  const [level, title] = [button.dataset.level, button.querySelector("strong").textContent];
  const { problem, language, source } = program();
  const [trouble, attempts, ending] = [el("div"), el("div.stack"), el("div.stack", el("p.working", "Asking…"))];
  byId("answers").prepend(el("section.answer.stack", el("h2", title), trouble, attempts, ending));

  function show(job) {
    for (const [index, attempt] of job.attempts.entries()) showAttempt(attempts, index, attempt);
    while (attempts.children.length > job.attempts.length) attempts.lastChild.remove();
    if (job.status !== "done") return fill(ending, el("p.working", job.stage || "In the queue…"));
    button.ariaDisabled = null;
    fill(ending, endingOf(job, level, language));
    renderMaths(ending);
    announce(job.error || `${title}: the answer is in the help panel.`);
  }

  try {
    follow(
      "solve",
      await call("solves/", { problem, language, level, ...(level === "hint" && isStarted() && { source }) }),
      { show, trouble },
    );
  } catch (error) {
    button.ariaDisabled = null;
    fill(ending, refusalNotice(error));
  }
}

/** Changed in place, so that an attempt that is being read stays open. */
function showAttempt(list, index, { number, verdict, source, feedback }) {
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
  announce(`Attempt ${number}: ${outcome}`);
}

function endingOf(job, level, language) {
  const text = el(level === "full" ? `div.notice.${job.solved ? "success" : "warning"}` : "div.statement");
  text.innerHTML = job.text_html; // the server has sanitised it
  const use = el(
    "button.button.quiet.small",
    { onclick: () => putProgram(language, job.source, "This is the model's program.") },
    "Open in editor",
  );
  return [
    job.error && el("p.notice.error", job.error),
    text,
    job.solved && textBlock("The model's program", job.source, { action: use }),
    job.solved && el("p.muted", "It does not count as your submission."),
  ];
}
