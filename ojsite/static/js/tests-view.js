// The row of tests that light up as they finish, and the details of the chosen one.

import { el, fill } from "./dom.js";
import { scoreOf, verdictIcon, verdictName } from "./result-parts.js";
import { details } from "./test-details.js";
import { gettext, pgettext } from "./words.js";

export class TestsView {
  row = el("div.tests", { role: "group", "aria-label": gettext("Tests") });
  detail = el("div.detail.stack");
  #tests = new Map(); // by number: a test that can no longer change the score is skipped
  #tiles = [];
  #chosen = null;

  /** Tiles are changed in place, so that one with the keyboard's focus keeps it. */
  show({ tests, test_count, status, groups = [] }) {
    this.#tests = new Map(tests.map((test) => [test.number, test]));
    const [done, last] = [status === "done", tests.at(-1)?.number ?? 0];
    const count = done && !tests.length ? 0 : Math.max(test_count, last);
    while (this.#tiles.length > count) this.#tiles.pop().remove();
    for (let number = 1; number <= count; number++) {
      this.#tiles[number - 1] ??= this.row.appendChild(el("button", { onclick: () => this.#choose(number) }));
      const [tile, verdict] = [this.#tiles[number - 1], this.#tests.get(number)?.verdict];
      const running = status === "running" && number === last + 1;
      const state = verdict
        ? verdictName(verdict)
        : running
          ? gettext("Running")
          : done || number < last
            ? gettext("Not run")
            : pgettext("test", "Waiting");
      if (tile.title === state) continue;
      Object.assign(tile, {
        title: state,
        ariaLabel: gettext("Test {number}: {state}", { number, state }),
        disabled: !verdict,
      });
      tile.className = `test ${verdict ?? (running ? "next" : "")}`;
      fill(tile, verdict && verdictIcon(verdict), String(number));
    }
    if (done && groups.length) this.#arrange(tests, groups);
    if (this.#chosen === null && done && tests.length) {
      this.#choose((tests.find((test) => test.verdict !== "AC") ?? tests[0]).number);
    }
  }

  /** A line for each group, with the tests that were run. */
  #arrange(tests, groups) {
    const focused = document.activeElement;
    const members = Map.groupBy(tests, (test) => test.group);
    const line = (name, shown, ...ending) => {
      const tiles = (members.get(name) ?? []).map((test) => this.#tiles[test.number - 1]);
      return el(
        "div.test-group",
        { role: "group", "aria-label": shown },
        el("h3", shown),
        el("div.tests", tiles),
        ending,
      );
    };
    const lines = groups.map(({ name, verdict, score, points }) =>
      line(
        name,
        name,
        el(`span.verdict.${verdict ?? "muted"}`, verdict ? verdictName(verdict) : gettext("Needs a group that failed")),
        el("strong", scoreOf(score, points)),
      ),
    );
    fill(this.row, members.has("") && line("", gettext("Samples")), lines);
    if (this.row.contains(focused)) focused.focus();
  }

  #choose(number) {
    this.#chosen = number;
    for (const [index, tile] of this.#tiles.entries()) tile.ariaPressed = index + 1 === number;
    fill(this.detail, details(this.#tests.get(number)));
  }
}
