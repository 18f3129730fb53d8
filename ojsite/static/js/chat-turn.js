// A question and its answer. Parts change in place, so that what is being read, selected or copied stays.

import { call, follow, refusalNotice } from "./api.js";
import { showAttempts } from "./attempts.js";
import { showCalls } from "./chat-calls.js";
import { citationsView } from "./citations.js";
import { copy } from "./clipboard.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { page } from "./page-data.js";
import { gettext } from "./words.js";

const FILTERED = gettext("The help rule applies here, so code is kept out of this answer.");

export function turnView(turn, askAgain) {
  const [calls, solve, text] = [el("div.calls"), el("div.stack"), el("div.statement")];
  const [ending, trouble] = [el("div.stack"), el("div")];
  const tell = turn.status === "done" ? () => {} : announce;
  const mode = turn.mode !== "chat" && page.modes.find(({ name }) => name === turn.mode);
  const article = el(
    "article.turn",
    el("h2.unseen", gettext("Your question")),
    el("div.asked", mode && el("span.tag", mode.label), el("p.typed", turn.question)),
    el("h3.unseen", gettext("The answer")),
    el("div.reply.stack", calls, solve, text, ending, trouble),
  );
  let followsSolve = false;

  function show(state) {
    const isWhole = state.status === "done";
    showCalls(calls, state.calls, tell);
    showText(text, state.text_html);
    solve.hidden = Boolean(state.withheld);
    if (state.solve && !state.withheld && !followsSolve) showSolve(solve, state.solve, tell);
    followsSolve ||= Boolean(state.solve && !state.withheld);
    if (isWhole) {
      fill(ending, endingOf(state, askAgain));
      const ended = state.stopped ? gettext("You stopped the answer.") : gettext("The answer is complete.");
      tell(state.withheld || state.error || ended);
    } else if (ending.textContent !== `${state.stage}…`) fill(ending, el("p.working", `${state.stage}…`));
  }

  return { article, show, trouble };
}

function endingOf({ withheld, error, notice, stopped, filtered, text, citations, ...made }, askAgain) {
  if (withheld) return [el("p.notice.warning", el("strong", gettext("This answer is withheld.")), " ", withheld)];
  const link = (href, words) => el("a.button.small", { href }, words);
  return [
    error && el("p.notice.error", error),
    notice && el("p.notice.warning", notice),
    stopped && el("p.muted", gettext("You stopped this answer.")),
    filtered && text && el("p.small-print", FILTERED),
    citationsView(citations),
    el(
      "div.buttons",
      made.plan && link(`/study/plans/${made.plan}/`, gettext("Open the plan")),
      made.explanation &&
        made.submission &&
        link(`/submissions/${made.submission}/#explanation`, gettext("Open the explanation")),
      (error || stopped) &&
        !byId("composer").hidden &&
        el("button.button.small", { onclick: askAgain }, gettext("Ask again")),
      text && copyButton(gettext("Copy the answer"), text),
    ),
  ];
}

const copyButton = (label, text) =>
  el("button.button.quiet.small", { onclick: ({ currentTarget }) => copy(text, currentTarget) }, label);

const written = new WeakMap(); // each block's HTML as it came

/** Only the blocks that changed are replaced, which is mostly the last. */
function showText(container, html) {
  const parsed = el("div");
  parsed.innerHTML = html; // the server has sanitised it
  const blocks = [...parsed.childNodes].filter((node) => node instanceof Element || node.data.trim());
  for (const [index, block] of blocks.entries()) {
    const [old, source] = [container.childNodes[index], block.outerHTML ?? block.data];
    if (old && written.get(old) === source) continue;
    const shown = withCopyButtons(block);
    written.set(shown, source);
    if (old) old.replaceWith(shown);
    else container.append(shown);
  }
  while (container.childNodes.length > blocks.length) container.lastChild.remove();
  renderMaths(container);
}

function withCopyButtons(block) {
  const holder = el("div", block);
  for (const code of holder.querySelectorAll("pre")) {
    const frame = el("div.code", copyButton(gettext("Copy code"), code.textContent));
    code.replaceWith(frame);
    frame.append(code);
  }
  return holder.firstChild;
}

async function showSolve(container, id, tell) {
  const [attempts, link, trouble] = [el("div.stack"), el("div"), el("div")];
  fill(container, attempts, link, trouble);
  try {
    const job = await call(`solves/${id}/`);
    fill(link, el("a", { href: `/problems/${job.problem}/#help` }, gettext("Open it beside the editor")));
    follow("solve", job, { show: (state) => showAttempts(attempts, state.attempts, tell), trouble });
  } catch (error) {
    fill(trouble, refusalNotice(error));
  }
}
