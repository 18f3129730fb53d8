// The row of tests that light up as they finish, and the details of the chosen one.

import { marked } from "./diff.js";
import { el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { textBlock, useOf, verdictIcon, verdictName } from "./result-parts.js";

export class TestsView {
  row = el("div.tests", { role: "group", "aria-label": "Tests" });
  detail = el("div.detail.stack");
  #tests = [];
  #chosen = null;

  /** Tiles are changed in place, so that one with the keyboard's focus keeps it. */
  show({ tests, test_count, status }) {
    this.#tests = tests;
    const count = status === "done" && !tests.length ? 0 : Math.max(test_count, tests.length);
    while (this.row.children.length > count) this.row.lastChild.remove();
    for (let index = 0; index < count; index++) {
      const tile =
        this.row.children[index] ?? this.row.appendChild(el("button", { onclick: () => this.#choose(index) }));
      const verdict = tests[index]?.verdict;
      const running = status === "running" && index === tests.length;
      const state = verdict ? verdictName(verdict) : running ? "Running" : status === "done" ? "Not run" : "Waiting";
      if (tile.title === state) continue;
      Object.assign(tile, { title: state, ariaLabel: `Test ${index + 1}: ${state}`, disabled: !verdict });
      tile.className = `test ${verdict ?? (running ? "next" : "")}`;
      fill(tile, verdict && verdictIcon(verdict), String(index + 1));
    }
    if (this.#chosen === null && status === "done" && tests.length) {
      this.#choose(
        Math.max(
          0,
          tests.findIndex((test) => test.verdict !== "AC"),
        ),
      );
    }
  }

  #choose(index) {
    this.#chosen = index;
    for (const [position, tile] of [...this.row.children].entries()) tile.ariaPressed = position === index;
    fill(this.detail, details(this.#tests[index]));
  }
}

function details(test) {
  const kind = test.sample ? "sample" : "hidden";
  const facts = [verdictName(test.verdict), test.exception, ...useOf(test)].filter(Boolean).join(" · ");
  const heading = el("div", el("h3", `Test ${test.number} (${kind})`), " ", el("span.muted", facts));
  if (!test.visible) return [heading, el("p.muted", "Its input, and your output on it, are not shown.")];
  if (test.input === null) return [heading];
  const [expected, output] = test.verdict === "WA" ? marked(test.expected, test.output, page.caseSensitive) : [];
  return [
    heading,
    test.note && el("p", test.note),
    el(
      "div.pair",
      textBlock("Input", test.input),
      textBlock("Expected", test.expected, { content: expected }),
      textBlock("Your output", test.output, { content: output }),
    ),
    expected &&
      page.hasTolerance &&
      el("p.muted", "A number is marked if its digits differ, even where it is close enough."),
    test.truncated && el("p.muted", "Only the start of this test is shown."),
    test.stderr && textBlock("Error output", test.stderr, { wrapped: true }),
  ];
}
