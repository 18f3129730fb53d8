// What the problem page does differently within homework, an exam or a contest.

import { call } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { showResult } from "./results.js";
import { gettext, pgettext } from "./words.js";

let refusal = "";

/** Why nothing can be sent any more, or an empty string. */
export const closure = () => refusal;

// The server decides when the time is up, and may take that back: an extension opens the page again.
addEventListener("seat", ({ detail: seat }) => {
  if (!page.work) return seat.is_open && location.reload(); // it has other languages and drafts now
  byId("counts-for").hidden = !seat.is_open;
  const ended =
    seat.phase === "handed_in"
      ? gettext("You have handed in. What you submitted before counts.")
      : gettext("The time is up. What you submitted before counts.");
  refusal = seat.sees_problems ? "" : gettext("{ended} What is only in the editor does not.", { ended });
  const words = seat.is_open ? "" : refusal || gettext("{ended} From now on, submissions are practice.", { ended });
  if (words !== byId("bell").textContent) fill(byId("bell"), words && el("p.notice.warning", words));
});

/** Mark this problem's letter in the strip. */
export function noteSubmission({ contest, withheld, verdict }) {
  const letter = document.querySelector(".work-tasks [aria-current]");
  if (!letter || contest !== page.work?.id || verdict === "SE" || byId("bell").firstChild) return;
  if (letter.className === "solved" && page.work.counting === "best") return;
  const [state, words] = withheld
    ? ["handed_in", pgettext("submission", "Handed in")]
    : verdict === "AC"
      ? ["solved", gettext("Solved")]
      : ["tried", gettext("Not solved")];
  letter.className = state;
  for (const name of ["title", "ariaLabel"]) letter[name] = letter[name].replace(/[^:：]*$/, ` ${words}`);
}

/** A withheld result would hide even a compile error. So try the program on the samples or, with none, compile it. */
export async function checkHandedIn(panel, { problem, language, source }, options) {
  const [outcome, hasSamples] = [el("div.stack"), Boolean(byId("run-samples"))];
  const onDone = ({ verdict }) => {
    if (!hasSamples && !["CE", "RJ", "SE"].includes(verdict)) fill(outcome, el("p.muted", gettext("It compiles.")));
    else if (verdict !== "AC") outcome.firstChild.scrollIntoView({ block: "nearest" });
  };
  panel.append(
    el("h3", hasSamples ? gettext("The same program on the samples") : gettext("Does it compile?")),
    outcome,
  );
  try {
    // A function problem's run needs its arguments, which only the student can give.
    const stdin = page.kind === "function" ? byId("stdin").value : "";
    const kind = hasSamples ? "trial" : "run";
    const job = await call(`${kind}s/`, { problem, language, source, ...(!hasSamples && { stdin }) });
    showResult(outcome, kind, job, { ...options, onDone, handedIn: true });
  } catch (error) {
    fill(
      outcome,
      el("p.notice.warning", gettext("It is handed in, but could not be tried. {cause}", { cause: error.message })),
    );
  }
}
