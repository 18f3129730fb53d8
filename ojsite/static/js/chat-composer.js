// What is about to be asked. It is saved in the browser at each change, for each user and conversation.

import { call, refusalNotice } from "./api.js";
import { conversation, conversationPath, draftKey } from "./chat-conversations.js";
import { isEnter, problemPicker } from "./chat-picker.js";
import { announce, byId, el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { inBrowser } from "./storage.js";
import { gettext } from "./words.js";

const LONG_WAIT_SECONDS = 120; // longer than any limit by the minute: the day's share is used up

export const composer = byId("composer");
const fields = Object.fromEntries(["question", "mode", "language", "source", "stdin"].map((id) => [id, byId(id)]));
const cards = [...document.querySelectorAll("[data-mode]")];
const panels = { attach: byId("picker"), "add-code": byId("own-code") };

const saved = { language: inBrowser.get(`language:${page.user}`), ...JSON.parse(inBrowser.get(draftKey())) };
Object.assign(saved, page.start);
let problems = conversation.problems ?? saved.problems ?? [];
let submission = saved.submission ?? null;

export const isTouched = () => matchMedia("(pointer: coarse)").matches;
export const focusQuestion = () => fields.question.focus({ preventScroll: true });

export function draft() {
  const typed = Object.entries(fields).map(([name, field]) => [name, field.value]);
  return { ...Object.fromEntries(typed), submission, problems };
}

/** `rehouse` may give the conversation its id, and the draft then moves to it. */
export function saveDraft(rehouse) {
  inBrowser.set(draftKey(), null);
  rehouse?.();
  const { question, source, stdin, mode } = draft();
  const holdsSomething = question || source || stdin || submission || mode !== "chat";
  if (holdsSomething || (problems.length && !conversation.id)) inBrowser.set(draftKey(), JSON.stringify(draft()));
}

/** What is attached stays, for the questions that follow. So does a question that has been typed meanwhile. */
export function questionWasSent({ question }) {
  if (fields.question.value === question) fields.question.value = "";
  fields.mode.value = "chat";
  openPanel(null);
  changed();
}

/** Null clears it. */
export function showRefusal(error) {
  const isUsedUp = error?.status === 429 && error.waitSeconds > LONG_WAIT_SECONDS;
  byId("used-up").hidden = !isUsedUp;
  if (isUsedUp) byId("used-up-reason").textContent = error.message;
  if (error?.errors) error.message = Object.values(error.errors).flat().join(" "); // without the fields' names
  fill(byId("trouble-asking"), error && !isUsedUp && refusalNotice(error));
}

function changed() {
  const mode = page.modes.find(({ name }) => name === fields.mode.value);
  byId("about-mode").textContent = mode.name === "chat" ? "" : `${mode.does} ${submission ? "" : mode.needs}`;
  fields.question.placeholder = mode.question || gettext("Ask about a problem or a topic");
  for (const card of cards) card.ariaPressed = card.dataset.mode === mode.name;
  fill(
    byId("attached"),
    problems.map((it) => chip(it.title, `/problems/${it.slug}/`, () => attach(problems.filter((p) => p !== it)))),
    submission &&
      chip(gettext("Submission {id}", { id: submission }), `/submissions/${submission}/`, () => (submission = null)),
    fields.source.value && chip(gettext("Your program"), null, () => (fields.source.value = "")),
    fields.stdin.value && chip(gettext("Your input"), null, () => (fields.stdin.value = "")),
  );
  saveDraft();
}

function chip(name, href, remove) {
  const onclick = async () => (await remove(), changed(), focusQuestion());
  return el(
    "li",
    href ? el("a", { href, target: "_blank" }, name) : el("span", name),
    el("button", { type: "button", "aria-label": gettext("Remove: {name}", { name }), onclick }, "✕"),
  );
}

/** Returns whether the site took them. */
async function attach(wanted) {
  try {
    const slugs = wanted.map(({ slug }) => slug);
    if (conversation.id) await call(conversationPath(), { problems: slugs }, { method: "PATCH" });
  } catch (error) {
    showRefusal(error);
    return false;
  }
  problems = wanted;
  showRefusal(null);
  return true;
}

function openPanel(opened) {
  for (const [id, panel] of Object.entries(panels)) {
    panel.hidden = id !== opened;
    byId(id).ariaExpanded = id === opened;
  }
  if (opened === "attach") findProblems();
  panels[opened]?.querySelector("input, textarea").focus();
}

const findProblems = problemPicker(
  () => problems,
  async ({ slug, title }) => {
    if (!(await attach([...problems, { slug, title }]))) return;
    openPanel(null);
    changed();
    focusQuestion();
    announce(gettext("{title} is attached.", { title }));
  },
);

for (const [id, panel] of Object.entries(panels)) {
  byId(id).onclick = () => openPanel(panel.hidden ? id : null);
  panel.onkeydown = ({ key, isComposing }) => {
    if (key !== "Escape" || isComposing) return;
    openPanel(null);
    byId(id).focus();
  };
}

for (const card of cards) card.onclick = () => ((fields.mode.value = card.dataset.mode), changed(), focusQuestion());

fields.question.onkeydown = (event) => {
  // A phone's keyboard has no Shift+Enter, so there Enter breaks the line.
  if (!isEnter(event) || event.shiftKey || isTouched()) return;
  event.preventDefault();
  composer.requestSubmit();
};

for (const [name, field] of Object.entries(fields)) {
  const isOffered = !field.options || [...field.options].some(({ value }) => value === saved[name]);
  if (saved[name] && isOffered) field.value = saved[name];
  field.oninput = changed;
}
changed();
if (page.start) focusQuestion();
