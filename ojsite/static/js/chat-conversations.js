// The list of conversations, and the open one's title, renaming and deletion.

import { call, refusalNotice } from "./api.js";
import { announce, byId, el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { inBrowser } from "./storage.js";
import { gettext } from "./words.js";

const HOME = "/study/chat/";
const UNTITLED = gettext("New conversation");

/** The open one. It has no id until its first question is sent. */
export const conversation = { id: null, title: "", ...page.conversation };
export const conversationPath = () => `conversations/${conversation.id}/`;
export const draftKey = () => `chat:${page.user}:${conversation.id ?? "new"}`;

let listed = page.conversations;

/** `first` moves it to the top of the list. */
export function showConversation({ id, title }, { first = false } = {}) {
  Object.assign(conversation, { id, title });
  if (first) listed = [conversation, ...listed.filter((it) => it.id !== id)];
  const none = el("li.muted", gettext("Your conversations are kept here."));
  fill(byId("conversations"), listed.length ? listed.map(rowView) : none);
  byId("chat-title").textContent = title || UNTITLED;
  byId("rename").hidden = byId("delete").hidden = !id;
  if (title) document.title = `${title} · Assay`;
  history.replaceState(null, "", id ? `${HOME}${id}/` : HOME);
}

function rowView(row) {
  const isOpen = row.id === conversation.id;
  const title = (isOpen ? conversation : row).title || UNTITLED;
  return el("li", el("a", { href: `${HOME}${row.id}/`, title, ...(isOpen && { "aria-current": "page" }) }, title));
}

/** Returns what opens the dialog, which stays open if `act` fails. */
function confirming(dialog, act) {
  const trouble = dialog.querySelector("[data-trouble]");
  dialog.querySelector("[data-cancel]").onclick = () => dialog.close();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    act().catch((error) => fill(trouble, refusalNotice(error)));
  };
  return () => (fill(trouble), dialog.showModal());
}

const openRenaming = confirming(byId("renaming"), async () => {
  showConversation(await call(conversationPath(), { title: byId("new-title").value }, { method: "PATCH" }));
  byId("renaming").close();
  announce(gettext("The conversation is renamed."));
});

byId("rename").onclick = () => {
  byId("new-title").value = conversation.title;
  openRenaming();
  byId("new-title").select();
};

byId("delete").onclick = confirming(byId("deleting"), async () => {
  await call(conversationPath(), {}, { method: "DELETE" });
  inBrowser.set(draftKey(), null);
  location.replace(HOME);
});

showConversation(conversation);
