// The editor of the problem page, with its language menu, its drafts and its toolbar.

import { byId, el, fill } from "./dom.js";
import { draftKey, loadDraft, recentLanguages, rememberLanguage, saveDraft, takeVisitorsDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { LANGUAGES, templateOf } from "./languages.js";
import { page } from "./page-data.js";
import { showTerms } from "./terms.js";
import { gettext } from "./words.js";

const menu = byId("language");
const offered = [...menu.options].map((option) => option.value);
const unsaved = new Set(); // languages whose draft the browser would not store

const editor = new Editor(byId("editor"), () => {
  const saved = saveDraft(editor.language, editor.source);
  unsaved[saved ? "delete" : "add"](editor.language);
  rememberLanguage(editor.language);
  byId("draft-state").textContent = saved ? gettext("Draft saved") : "";
  say(
    !saved && gettext("This browser's storage is full or switched off, so your draft is not saved. Keep a copy."),
    "error",
  );
});

export const program = () => ({ problem: page.problem, language: editor.language, source: editor.source });

/** Whether the editor holds anything but its starting template. */
export const isStarted = () => ![templateOf(editor.language).trim(), ""].includes(editor.source.trim());

export function selectLine(number, language) {
  choose(language);
  editor.selectLine(number);
}

export const markLines = (judged, marks) => editor.mark(judged, marks);

/** Put a program in the editor, and offer the way back to the draft that it replaces. */
export function putProgram(language, source, news) {
  choose(language);
  const [before, worthKeeping] = [editor.source, isStarted()];
  editor.replace(source);
  if (!worthKeeping || before === editor.source || unsaved.has(editor.language)) return;
  say([
    `${news} `,
    el("button.link", { onclick: () => editor.replace(before) }, gettext("Bring back the earlier draft")),
  ]);
}

function say(words, level = "") {
  fill(byId("editor-notice"), words && el(`p.notice.${level}`, words));
}

function choose(language) {
  if (language === editor.language || !offered.includes(language)) return;
  menu.value = language;
  showTerms(language, menu.selectedOptions[0].text);
  const draft = unsaved.has(language) ? null : loadDraft(language);
  // On another computer there is no draft, and the last submission is the next best thing.
  editor.open(language, draft, page.submission?.language === language ? page.submission.source : templateOf(language));
  byId("draft-state").textContent = draft === null ? "" : gettext("Draft saved");
  say(null);
  const typed = takeVisitorsDraft(language);
  if (typed !== null) putProgram(language, typed, gettext("This is what you typed before signing in."));
}

async function openFile(file) {
  if (file.size > page.sourceLimitKb * 1024)
    return say(gettext("{file} is larger than {limit} KiB.", { file: file.name, limit: page.sourceLimitKb }), "error");
  let source;
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    source = null;
  }
  if (source === null || source.includes("\0"))
    return say(gettext("{file} is not UTF-8 text. Save it as UTF-8.", { file: file.name }), "error");
  const extension = file.name.split(".").pop().toLowerCase();
  const language = [editor.language, ...offered].find((id) => LANGUAGES[id]?.extensions.includes(extension));
  putProgram(language ?? editor.language, source, gettext("Opened {file}.", { file: file.name }));
}

menu.onchange = () => {
  choose(menu.value);
  rememberLanguage(menu.value);
};
byId("start-over").onclick = () => putProgram(editor.language, templateOf(editor.language), gettext("Started over."));
byId("open-file").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = ""; // so that the same file can be opened again after an edit
};
// Or a tab left open would write its older text over the draft at the next key.
addEventListener("storage", ({ key, newValue }) => {
  if (key === draftKey(editor.language)) editor.open(editor.language, newValue);
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

choose([...recentLanguages(), ...offered].find((language) => offered.includes(language)));
if (page.opened) {
  putProgram(page.opened.language, page.opened.source, gettext("Opened submission {id}.", { id: page.opened.id }));
  const address = new URL(location);
  address.searchParams.delete("open");
  history.replaceState(null, "", address); // or a reload would open it over later edits
}
