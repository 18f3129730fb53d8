// Ask why a submission got its verdict, and show the answer.

import { call, follow, refusalNotice } from "./api.js";
import { announce, el, fill } from "./dom.js";
import { prose, remark, textBlock } from "./result-parts.js";

const AUTHORS = { model: "Written by a language model", rules: "Written by rules" };

export async function explanationView(container, submission, { selectLine, signal, onFailure }) {
  const [panel, trouble] = [el("section.explanation.stack", { "aria-label": "Explanation", tabindex: -1 }), el("div")];

  function show(job) {
    const done = job.status === "done";
    if (!done && !job.summary) return fill(panel, el("h3", "Explanation"), el("p.working", "Working it out…"), trouble);
    const issues = job.issues.map((issue) =>
      remark(
        issue.severity,
        issue.line,
        selectLine,
        prose(issue.message),
        issue.proved && el("span.tag", "Proved"),
        issue.hint && el("p.muted", prose(issue.hint)),
      ),
    );
    fill(
      panel,
      el("h3", "Explanation", " ", AUTHORS[job.written_by] && el("span.tag", AUTHORS[job.written_by])),
      job.notice && el("p.notice.warning", job.notice),
      el("p", prose(job.summary)),
      issues.length && el("ul.remarks", issues),
      job.counterexample && counterexample(job.counterexample),
      !done && el("p.working", "Asking the model for more…"),
      !done && trouble,
    );
    announce(`Explanation. ${job.notice} ${job.summary}`);
  }

  show({ status: "queued" });
  fill(container, panel);
  panel.focus(); // the button that had the focus is gone
  try {
    follow("explanation", await call(`submissions/${submission.id}/explanation/`, {}), { show, trouble, signal });
  } catch (error) {
    fill(container, refusalNotice(error));
    onFailure();
  }
}

function counterexample(parts) {
  const texts = Object.entries(parts).filter(([, value]) => typeof value === "string");
  return el(
    "div.pair",
    texts.map(([name, text]) => textBlock(`Counterexample: ${name}`, text)),
  );
}
