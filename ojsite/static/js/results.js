// Show a submission, a trial or a run as it is judged. The problem page and the submission page both use this.

import { follow } from "./api.js";
import { announce, el, fill } from "./dom.js";
import { explanationView } from "./explanation.js";
import { page } from "./page-data.js";
import { prose, remark, scoreOf, textBlock, useOf, verdictIcon, verdictName } from "./result-parts.js";
import { STDERR_NAME } from "./test-details.js";
import { TestsView } from "./tests-view.js";
import { gettext, ngettext, pgettext } from "./words.js";

const LEVEL_OF_RISK = { high: "error", medium: "warning", low: "info" };
const PASSED = { submission: gettext("Accepted"), trial: gettext("Samples passed"), run: pgettext("run", "Finished") };

/**
 * `selectLine(number, language)` shows a line of the source. `onDone` gets the finished job.
 * `markLines` and `runExample` are for `explanationView`. `handedIn` marks a trial of a program that is submitted too.
 */
export function showResult(container, kind, first, { selectLine, markLines, runExample, signal, onDone, handedIn }) {
  const [headline, trouble, messages, explanation] = [el("div.headline"), el("div"), el("div.stack"), el("div")];
  const tests = new TestsView();
  const toLine = (number) => selectLine(number, first.language);
  fill(container, headline, trouble, tests.row, explanation, messages, tests.detail);

  const explain = el("button.button", {
    onclick: () => {
      explain.hidden = true;
      const onFailure = () => (explain.hidden = false);
      explanationView(explanation, first, { selectLine: toLine, markLines, runExample, signal, onFailure });
    },
  });

  function show(job) {
    const done = job.status === "done";
    const offered = job.verdict === "AC" ? page.reviews : page.explains && job.verdict !== "SE";
    const explainable = done && !job.withheld && kind === "submission" && offered;
    explain.textContent = job.verdict === "AC" ? gettext("Review my program") : gettext("Explain this verdict");
    const [title, facts] = [titleOf(kind, job), factsOf(kind, job, handedIn)];
    const score = done && job.groups?.length && scoreOf(job.score, job.max_score);
    const address = `/submissions/${job.id}/`;
    const link =
      kind === "submission" &&
      location.pathname !== address &&
      el("a", { href: address }, gettext("Submission {id}", { id: job.id }));
    fill(
      headline,
      el(`span.stamp.${done ? (job.verdict ?? "") : "busy"}`, verdictIcon(done && job.verdict)),
      el("div", el("h2", title), el("p", facts, link && facts && " · ", link)),
      score && el("strong.points", score, el("span", " ", pgettext("after a score", "points"))),
      explainable && explain,
    );
    if (job.tests && !job.withheld) tests.show(job);
    if (!done) return;
    fill(messages, messagesOf(job, toLine));
    if (first.status !== "done" || job.withheld)
      announce(score ? gettext("{title}. {score} points. {facts}", { title, score, facts }) : `${title}. ${facts}`);
    onDone?.(job);
  }

  follow(kind, first, { show, trouble, signal });
}

function titleOf(kind, { status, verdict, withheld }) {
  if (withheld) return pgettext("submission", "Handed in");
  if (status !== "done")
    return status === "queued"
      ? gettext("In the queue")
      : kind === "submission"
        ? gettext("Judging")
        : gettext("Running");
  return verdict === "AC" ? PASSED[kind] : verdictName(verdict);
}

function factsOf(kind, job, handedIn) {
  if (job.withheld) return gettext("You see its result when the teacher releases it");
  if (job.status === "queued") {
    const place =
      job.queue_place &&
      (job.queue_place === 1
        ? gettext("It is next")
        : gettext("It is number {place} in line", { place: job.queue_place }));
    return [kind === "submission" && gettext("Received"), place].filter(Boolean).join(" · ");
  }
  const passed = job.tests?.filter((test) => test.verdict === "AC").length;
  const tally =
    job.tests?.length &&
    (kind === "trial"
      ? ngettext("{passed} of {count} sample passed", "{passed} of {count} samples passed", job.test_count, { passed })
      : ngettext("{passed} of {count} test passed", "{passed} of {count} tests passed", job.test_count, { passed }));
  const elsewhere = kind === "submission" && page.work && job.contest !== page.work.id;
  const standing = elsewhere
    ? gettext("does not count for {work}", { work: page.work.title })
    : kind === "trial" && !handedIn && gettext("not submitted");
  return [tally, ...useOf(job), standing].filter(Boolean).join(" · ");
}

function messagesOf(job, selectLine) {
  const findings = job.findings.map(({ risk, line, message }) =>
    remark(LEVEL_OF_RISK[risk], line, selectLine, prose(message)),
  );
  const [output, startOfOutput] =
    page.kind === "function"
      ? [gettext("Result"), gettext("The start of the result")]
      : [gettext("Output"), gettext("The start of the output")];
  const ran = "stdout" in job && !["CE", "RJ", "SE"].includes(job.verdict);
  return [
    job.verdict === "SE" &&
      !job.message &&
      el("p.notice", gettext("This is a fault of the site or of the problem. It does not count against you.")),
    job.fault && textBlock(gettext("The cause, which only teachers see"), job.fault, { wrapped: true }),
    job.verdict === "RJ" &&
      el("p", gettext("The guard found something that a solution may not do, so the program was not run.")),
    // What the guard made of a program that does not compile would only hide the compiler's message.
    findings.length &&
      job.verdict !== "CE" &&
      el("ul.remarks", { "aria-label": gettext("The guard's findings") }, findings),
    // The guard's message repeats its findings.
    job.message &&
      !(job.verdict === "RJ" && findings.length) &&
      textBlock(job.verdict === "CE" ? gettext("Compiler") : pgettext("of a result", "Message"), job.message, {
        wrapped: job.verdict !== "CE",
      }),
    ran && textBlock(job.stdout_truncated ? startOfOutput : output, job.stdout),
    job.stderr && textBlock(STDERR_NAME, job.stderr, { wrapped: true }),
  ];
}
