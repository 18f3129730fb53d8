// Ask why a submission got its verdict, and show the answer as it grows.

import { call, follow, refusalNotice } from "./api.js";
import { citationsView } from "./citations.js";
import { counterexampleView } from "./counterexample.js";
import { announce, el, fill, icon } from "./dom.js";
import { fixView } from "./fix.js";
import { page } from "./page-data.js";
import { prose, remark } from "./result-parts.js";
import { gettext, pgettext } from "./words.js";

const AUTHORS = { model: gettext("Summary by a language model"), rules: gettext("Written by rules") };
const TAGS = { experiment: gettext("Seen in a run"), model: gettext("The model's guess") };

/** `markLines(submission, marks)` fills the editor's margin. `runExample` gets the counterexample, and is optional. */
export async function explanationView(container, submission, { selectLine, markLines, runExample, signal, onFailure }) {
  const [list, trouble, items] = [el("ul.remarks"), el("div"), new Map()];
  let shownIssues, wasBroughtIntoView;
  const [heading, opening, example, notes, stage] = ["h3", "div.stack", "div", "div.notes.stack", "div"].map(part);
  const [advice, facts, cited] = ["div.advice", "dl.figures", "div"].map(part);
  const parts = [heading, opening, { element: list }, example, advice, facts, cited, notes, stage].map(
    (it) => it.element,
  );
  const panel = el("section.explanation.stack", { "aria-label": gettext("Explanation"), tabindex: -1 }, parts, trouble);

  function show(job) {
    heading.show(job.written_by, () => [gettext("Explanation"), " ", el("span.tag", AUTHORS[job.written_by])]);
    opening.show([job.notice, job.summary], () => {
      announce(gettext("Explanation. {notice} {summary}", { notice: job.notice, summary: job.summary }));
      return [job.notice && el("p.notice.warning", job.notice), el("p.summary", prose(job.summary))];
    });
    if (shownIssues !== (shownIssues = JSON.stringify(job.issues))) showIssues(job);
    example.show(job.counterexample, () => job.counterexample && counterexampleView(job.counterexample, runExample));
    advice.show(job.suggestions, () => adviceOf(job));
    facts.show([job.time_complexity, job.space_complexity, job.topics], () => factsOf(job));
    notes.show([job.experiments, job.evidence_notice, job.fix_note, job.hidden_lines_left], () => notesOf(job));
    stage.show(job.stage, () => job.stage && el("p.working", `${job.stage}…`));
    const failed = !job.citations && job.status === "done";
    cited.show([job.citations, failed], () =>
      failed ? el("p.muted", gettext("The library could not be searched.")) : citationsView(job.citations),
    );
    // It opens at the foot of a low pane. Scroll once, when there is something to read, unless the reader has moved on.
    if (job.summary && !wasBroughtIntoView && document.activeElement === panel) {
      wasBroughtIntoView = true;
      panel.scrollIntoView({ block: "nearest" });
    }
  }

  /** Issues that have not changed stay in place with the keyboard's focus. A guess that is proved is replaced. */
  function showIssues(job) {
    const keys = job.issues.map((issue) => JSON.stringify(issue));
    const gone = [...items].filter(([key]) => !keys.includes(key));
    if (gone.some(([, item]) => item.contains(document.activeElement))) panel.focus();
    for (const [key, item] of gone) (items.delete(key), item.remove());
    const marks = job.issues.map((issue, index) => {
      const key = keys[index];
      if (!items.has(key)) {
        const fix = issue.proved && job.offers_fix && fixView(job.id, submission.source);
        items.set(key, list.insertBefore(issueView(issue, selectLine, fix), list.children[index] ?? null));
        if (issue.proved)
          announce(gettext("Proved: line {line}. {message}", { line: issue.line, message: issue.message }));
      }
      const look = lookOf(issue);
      const words = look === "guess" ? `${TAGS.model}: ${issue.message}` : issue.message;
      return { line: issue.line, look, words, onClick: () => items.get(key).focus() };
    });
    markLines(
      submission,
      marks.filter(({ line }) => line),
    );
  }

  heading.show(null, () => gettext("Explanation"));
  stage.show(null, () => el("p.working", gettext("Working it out…")));
  fill(container, panel);
  panel.focus(); // the button that had the focus is gone
  try {
    follow("explanation", await call(`submissions/${submission.id}/explanation/`, {}), { show, trouble, signal });
  } catch (error) {
    fill(container, refusalNotice(error));
    onFailure();
  }
}

/** A part of the panel, which is drawn again only when its state changes. */
function part(selector) {
  const element = el(selector);
  let shown;
  function show(state, draw) {
    if (shown !== (shown = JSON.stringify(state))) fill(element, draw());
  }
  return { element, show };
}

const lookOf = (issue) => (issue.proved ? "proved" : issue.origin === "model" ? "guess" : issue.severity);

function issueView(issue, selectLine, fix) {
  const item = remark(
    issue.severity,
    issue.line,
    selectLine,
    ...prose(issue.message),
    issue.hint && el("p.muted", prose(issue.hint)),
    issue.proof && el("p.proof", issue.proof),
    fix,
  );
  if (issue.proved)
    item.prepend(el("span.tag", icon("pass"), issue.origin === "model" ? gettext("Place proved") : gettext("Proved")));
  else if (TAGS[issue.origin]) item.prepend(el("span.tag", TAGS[issue.origin]));
  item.classList.add(lookOf(issue));
  item.tabIndex = -1;
  return item;
}

function adviceOf({ suggestions }) {
  const items = suggestions.map((text) => el("li", prose(text)));
  return items.length && [el("h4", gettext("The model suggests")), el("ul", items)];
}

function factsOf({ time_complexity, space_complexity, topics }) {
  const fact = (name, ...value) => [el("dt", name), el("dd", ...value)];
  const cost = (name, it) => it && fact(name, el("code.quoted", it.notation), el("span.muted", it.note));
  const link = (topic) =>
    el("a.tag", { href: `/?topic=${encodeURIComponent(topic)}` }, page.topicLabels[topic] ?? topic);
  return [
    cost(pgettext("complexity", "Time"), time_complexity),
    cost(pgettext("complexity", "Space"), space_complexity),
    topics.length && fact(gettext("Topics"), topics.map(link)),
  ].flat();
}

function notesOf({ experiments, evidence_notice, fix_note, hidden_lines_left, issues }) {
  const endings = experiments.filter(({ note }) => note);
  const tellRation = hidden_lines_left !== null && issues.some(({ proved }) => proved);
  return [
    ...endings.map(({ ending, note }) =>
      el(["failed", "rationed"].includes(ending) ? "p.notice.warning" : "p.muted", note),
    ),
    evidence_notice && el("p.notice.warning", evidence_notice),
    fix_note && el("p.muted", fix_note),
    tellRation &&
      el(
        "p.muted",
        gettext("Lines that the hidden tests can still show you on this problem today: {left}.", {
          left: hidden_lines_left,
        }),
      ),
  ];
}
