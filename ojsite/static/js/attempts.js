// The attempts of a solve, each with the judge's evidence, and the steps that led to them.

import { changedLines } from "./diff.js";
import { el, fill, icon } from "./dom.js";
import { prose, textBlock, verdictIcon, verdictName } from "./result-parts.js";
import { gettext } from "./words.js";

const ORIGINS = {
  repair: ({ based_on }) => gettext("Repair of {attempt}", { attempt: based_on }),
  afresh: () => gettext("Fresh start"),
  student: () => gettext("Your program"),
  mended: () => gettext("Mended by the judge"),
};

export const diffBlock = (label, diff) => el("div.fix", textBlock(label, diff, { content: changedLines(diff) }));

/** Changed in place, so that an attempt that is being read stays open. `tell` takes news for a screen reader. */
export function showAttempts(list, attempts, tell) {
  for (const [index, attempt] of attempts.entries()) {
    const row = list.children[index] ?? list.appendChild(el("details.attempt", el("summary"), el("div.stack")));
    const state = JSON.stringify(attempt);
    if (row.dataset.state === state) continue;
    row.dataset.state = state;
    const { number, verdict, origin } = attempt;
    const outcome = verdict ? verdictName(verdict) : gettext("No verdict yet");
    const [summary, body] = row.children;
    const told = summary.textContent;
    fill(
      summary,
      gettext("Attempt {number}", { number }),
      " ",
      ORIGINS[origin] && [el("span.tag", ORIGINS[origin](attempt)), " "],
      el(`span.verdict.${verdict ?? ""}`, verdictIcon(verdict), outcome),
    );
    fill(body, partsOf(attempt));
    if (summary.textContent !== told) tell(gettext("Attempt {number}: {outcome}", { number, outcome }));
  }
  while (list.children.length > attempts.length) list.lastChild.remove();
}

export function stepsView(steps) {
  const stepView = ({ name, status, seconds, failure }) =>
    status === "started"
      ? el("li", el("p.working", name))
      : el(
          "li",
          icon(status === "failed" ? "fail" : "pass"),
          gettext("{name}, {seconds} s. {failure}", { name, seconds: seconds ?? 0, failure }),
        );
  return el("ol.solve-steps", { "aria-label": gettext("Steps") }, steps.map(stepView));
}

function partsOf({ verdict, source, diff, based_on, repeats, examples, remarks, notice, feedback }) {
  const reportSaysMore = !(repeats || verdict === "AC" || (verdict === "WA" && examples.some((it) => it.confirmed)));
  return [
    repeats &&
      el(
        "p.muted",
        gettext("This is the program of attempt {repeats} again, so it was not judged twice.", { repeats }),
      ),
    ...remarks.map(({ line, message, proved }) =>
      el(
        "p.notice",
        line && el("strong", proved ? gettext("Line {line}, proved: ", { line }) : gettext("Line {line}: ", { line })),
        prose(message),
      ),
    ),
    ...examples.map(exampleView),
    notice && el("p.notice.warning", notice),
    diff && diffBlock(gettext("Changes from attempt {attempt}", { attempt: based_on }), diff),
    source && textBlock(gettext("Program"), source),
    reportSaysMore && feedback && textBlock(gettext("The judge's report"), feedback, { wrapped: true }),
  ];
}

function exampleView({ input, call, expected, output, validated, confirmed }) {
  const claim = confirmed
    ? gettext("It fails on this input.")
    : gettext("Unconfirmed: it disagrees with the model's brute force, which may be the one that is wrong.");
  return el(
    "div.counterexample.stack",
    el("p", claim, !validated && [" ", gettext("The statement may not allow this input.")]),
    el(
      "div.pair",
      textBlock(call ? gettext("Call") : gettext("Input"), call || input),
      textBlock(confirmed ? gettext("Expected") : gettext("Brute force"), expected),
      textBlock(gettext("Its answer"), output),
    ),
  );
}
