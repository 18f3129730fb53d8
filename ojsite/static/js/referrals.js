// Send an unsolved case to the problem's owner, and show their answers.

import { call, refusalNotice } from "./api.js";
import { isStarted, program } from "./desk.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { gettext } from "./words.js";

const list = byId("referrals");
if (list) restore();

export function referralForm(job) {
  const question = el("textarea", { id: `question-${job.id}`, rows: 3, required: "" });
  const [button, trouble] = [el("button.button.small", gettext("Send to the teacher")), el("div")];
  const form = el(
    "form.referral.stack",
    { onsubmit: send },
    el("label", { for: question.id }, gettext("Ask the teacher")),
    el("div", question), // a stack hides its empty children
    el("p.muted", gettext("Your question goes to the problem's teacher, with your code and these attempts.")),
    trouble,
    el("div", button),
  );

  async function send(event) {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    const { language, source } = program();
    const own = language === job.language && isStarted() && { source };
    try {
      const view = referralView(await call("referrals/", { solve: job.id, question: question.value, ...own }));
      list.prepend(view);
      form.remove();
      view.focus();
      announce(gettext("Your question was sent."));
    } catch (error) {
      button.ariaDisabled = null;
      fill(trouble, refusalNotice(error));
    }
  }

  return form;
}

async function restore() {
  try {
    const { results } = await call(`referrals/?${new URLSearchParams({ problem: page.problem, ...list.dataset })}`);
    list.append(...results.map(referralView));
  } catch {
    list.append(el("p.notice.warning", gettext("Your questions to the teacher could not be loaded. Reload to try again.")));
  }
}

function referralView({ question, answer_html, answered_by, answered_at }) {
  const answer = el("div.statement");
  answer.innerHTML = answer_html; // the server has sanitised it
  renderMaths(answer);
  return el(
    "section.referral.stack",
    { tabindex: -1 },
    el("h2", gettext("Your question to the teacher")),
    el("p.question", question),
    answered_at
      ? [el("h3", gettext("{name} answered", { name: answered_by ?? gettext("A teacher") })), answer]
      : el("p.muted", gettext("Sent. The answer will be here when you open this page.")),
  );
}
