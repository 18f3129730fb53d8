// A small input on which a program fails, and the way to run it.

import { el, icon } from "./dom.js";
import { page } from "./page-data.js";
import { textBlock, verdictName } from "./result-parts.js";
import { inTab } from "./storage.js";
import { comparison } from "./test-details.js";
import { gettext } from "./words.js";

const KEY = `example:${page.problem}`;

export function counterexampleView(example, run) {
  const button = el(
    "button.button.small",
    { onclick: () => run(example) },
    icon("run"),
    gettext("Run it in the editor"),
  );
  return el(
    "section.counterexample.stack",
    { "aria-label": gettext("Counterexample") },
    el(
      "header",
      el(
        "h4",
        gettext("A small input that it fails on: {verdict}", { verdict: verdictName(example.verdict).toLowerCase() }),
      ),
      run && button,
    ),
    comparison(example),
    example.validated
      ? el("p.muted", gettext("The problem's validator accepts this input."))
      : el("p.notice.warning", gettext("No validator has checked this input. Make sure that the statement allows it.")),
  );
}

export const expectation = ({ expected }) =>
  textBlock(page.manyAnswers ? gettext("One right answer") : gettext("Expected"), expected);

/** For the problem page to take, once. */
export const leaveExample = (example) => inTab.set(KEY, JSON.stringify(example));

export function takeExample() {
  const left = inTab.get(KEY);
  inTab.set(KEY, null);
  return JSON.parse(left);
}
