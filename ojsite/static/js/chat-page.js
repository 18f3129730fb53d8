// The chat: load a conversation, ask in it, and follow the answer.

import { call, follow, refusalNotice } from "./api.js";
import { composer, draft, focusQuestion, isTouched, questionWasSent, saveDraft, showRefusal } from "./chat-composer.js";
import { conversation, conversationPath, showConversation } from "./chat-conversations.js";
import { turnView } from "./chat-turn.js";
import { announce, byId, el, fill } from "./dom.js";
import { gettext } from "./words.js";

const NEAR_END_PX = 120;
const REFUSALS = [400, 403, 429, 503];
const [turns, send, stop] = ["turns", "send", "stop"].map(byId);
let running = null; // the unfinished turn's id and view
let isBusy = false; // while turns are being loaded, or a question is on its way

composer.onsubmit = (event) => {
  event.preventDefault();
  ask(draft(), questionWasSent);
};

stop.onclick = async ({ detail: clicks }) => {
  if (clicks > 1) return; // a double click on Send, whose place it has taken
  const { id, show } = running;
  await call(`turns/${id}/stop/`, {}).then(show, showRefusal);
};

if (conversation.id) await load();

async function load() {
  isBusy = true;
  fill(turns, el("p.working", gettext("Loading the conversation…")));
  try {
    const { results } = await call(`${conversationPath()}turns/?page_size=200`); // more than it can hold
    fill(turns);
    results.forEach(add);
    if (byId("welcome")) byId("welcome").hidden = results.length > 0;
    if (results.length) scrollToEnd();
  } catch (error) {
    fill(turns, refusalNotice(error), el("button.button", { onclick: load }, gettext("Load it again")));
  }
  isBusy = false;
}

async function ask({ problems, ...asked }, sent) {
  if (running) return announce(gettext("The last question is still being answered. Wait for it, or stop it."));
  if (isBusy) return;
  if (asked.mode === "chat" && !asked.question.trim()) return focusQuestion();
  [isBusy, send.ariaDisabled] = [true, "true"];
  showRefusal(null);
  try {
    const turn = await (conversation.id ? call(`${conversationPath()}turns/`, asked) : askFirst(problems, asked));
    sent?.(asked);
    byId("welcome").hidden = true;
    add(turn);
    scrollToEnd();
    // The first question gives it its title. Without that, the old one merely stays.
    call(conversationPath()).then((it) => showConversation(it, { first: true }), () => {});
  } catch (error) {
    showRefusal(error);
  }
  [isBusy, send.ariaDisabled] = [false, null];
}

async function askFirst(problems, asked) {
  const started = await call("conversations/", { problems: problems.map(({ slug }) => slug) });
  const keep = () => saveDraft(() => showConversation(started, { first: true }));
  try {
    const turn = await call(`conversations/${started.id}/turns/`, asked);
    keep();
    return turn;
  } catch (error) {
    // A refusal leaves no empty conversation behind. After any other failure, the question may have arrived.
    if (!REFUSALS.includes(error.status)) keep();
    else call(`conversations/${started.id}/`, {}, { method: "DELETE" }).catch(() => {});
    throw error;
  }
}

function add(turn) {
  const { question, mode, submission } = turn;
  const view = turnView(turn, () => (focusQuestion(), ask({ ...draft(), question, mode, submission })));
  let isWhole = false;

  function show(state) {
    if (isWhole) return; // a stream may still bring an older state after a stop
    isWhole = state.status === "done";
    const follows = innerHeight + scrollY > document.documentElement.scrollHeight - NEAR_END_PX;
    view.show(state);
    if (turn.status === "done") return;
    setRunning(isWhole ? null : { id: turn.id, show });
    if (follows) scrollToEnd();
  }

  turns.append(view.article);
  follow("turn", turn, { show, trouble: view.trouble });
}

function setRunning(turn) {
  const [shown, hidden] = turn ? [stop, send] : [send, stop];
  const hadFocus = document.activeElement === hidden;
  [running, shown.hidden, hidden.hidden] = [turn, false, true];
  if (hadFocus && isTouched()) shown.focus(); // the question would bring up a keyboard over the answer
  else if (hadFocus) focusQuestion();
}

function scrollToEnd() {
  scrollTo(0, document.documentElement.scrollHeight);
}
