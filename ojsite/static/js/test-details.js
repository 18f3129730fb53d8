// What is shown of the test whose tile was chosen.

import { marked } from "./diff.js";
import { el } from "./dom.js";
import { page } from "./page-data.js";
import { textBlock, useOf, verdictName } from "./result-parts.js";
import { gettext, pgettext } from "./words.js";

export const STDERR_NAME = page.kind === "function" ? gettext("Printed by your function") : gettext("Error output");

export function details(test) {
  const { number } = test;
  const title = test.sample
    ? gettext("Test {number} (sample)", { number })
    : gettext("Test {number} (hidden)", { number });
  const facts = [verdictName(test.verdict), test.exception, ...useOf(test)].filter(Boolean).join(" · ");
  const heading = el("div", el("h3", title), " ", el("span.muted", facts));
  if (!test.visible) return [heading, el("p.muted", gettext("Its input, and your output on it, are not shown."))];
  if (test.input === null) return [heading];
  return [
    heading,
    test.note && el("p", test.note),
    ...(page.kind === "interactive" ? conversation(test) : comparison(test)),
    test.truncated && el("p.muted", gettext("Only the start of this test is shown.")),
    test.stderr && textBlock(STDERR_NAME, test.stderr, { wrapped: true }),
    test.remark && textBlock(gettext("The checker's remark, which only teachers see"), test.remark, { wrapped: true }),
  ];
}

function conversation({ input, output }) {
  return [
    textBlock(pgettext("with the judge", "Conversation"), output),
    output && el("p.muted", gettext("< is from the judge, and > is from your program.")),
    input && textBlock(gettext("Known only to the judge"), input),
  ];
}

/** The input, the expected output and the program's, side by side. */
export function comparison(test) {
  const isFunction = page.kind === "function";
  // Where many answers are right, a difference from one of them is no fault.
  const marks = test.verdict === "WA" && !page.manyAnswers && !isFunction;
  const [expected, output] = marks ? marked(test.expected, test.output, page.caseSensitive) : [];
  return [
    el(
      "div.pair",
      isFunction ? textBlock(gettext("Arguments"), named(test.input)) : textBlock(gettext("Input"), test.input),
      (test.expected || !page.manyAnswers) &&
        textBlock(page.manyAnswers ? gettext("One right answer") : gettext("Expected"), test.expected, {
          content: expected,
        }),
      textBlock(isFunction ? gettext("Your result") : gettext("Your output"), test.output, { content: output }),
    ),
    expected &&
      page.hasTolerance &&
      el("p.muted", gettext("A number is marked if its digits differ, even where it is close enough.")),
  ];
}

function named(input) {
  const values = input.split("\n").filter((line) => line.trim());
  return values.map((value, index) => `${page.parameters[index] ?? "?"} = ${value}`).join("\n");
}
