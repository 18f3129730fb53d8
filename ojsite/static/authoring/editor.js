// The page on which a problem is written.

import { gettext } from "../js/words.js";
import { showGroups } from "./groups.js";
import { showWhatApplies } from "./kinds.js";
import { insertImage, refreshPreview } from "./preview.js";
import { addRow } from "./rows.js";
import { ask } from "./server.js";
import { labelTests } from "./signature.js";
import { upload } from "./uploads.js";

const RESEND_MS = 5000; // a double click saves once, and a save that was stopped can be tried again
const form = document.getElementById("editor");
const uploading = new Set();
let unsaved = "unsaved" in form.dataset;

function complain(text) {
  const message = Object.assign(document.createElement("li"), { className: "error", textContent: text });
  document.querySelector(".messagelist").replaceChildren(message);
  message.scrollIntoView();
}

const buttons = {
  add(button) {
    const row = addRow(button.closest("section"));
    (row.querySelector("textarea") ?? row.querySelector("[type=text]")).focus();
  },
  async edit(button) {
    button.disabled = true;
    try {
      const html = await (await ask(button.dataset.edit)).text();
      const row = button.closest("tr");
      row.insertAdjacentHTML("afterend", `<tr class="opened"><td colspan="6">${html}</td></tr>`);
      row.nextElementSibling.querySelector("[type=text]").focus();
      row.nextElementSibling.scrollIntoView({ block: "nearest" });
      button.remove();
    } catch (error) {
      button.disabled = false;
      complain(error.message);
    }
  },
  discard(button) {
    button.closest(button.dataset.discard).remove();
    unsaved = true;
    refreshPreview();
  },
  insert: (button) => insertImage(button.closest("[data-image]").dataset.image),
};

form.addEventListener("click", async ({ target }) => {
  const name = Object.keys(buttons).find((name) => name in target.dataset);
  if (!name) return;
  await buttons[name](target);
  showGroups();
  showWhatApplies();
  labelTests();
});

form.addEventListener("change", async ({ target }) => {
  if (target.dataset.tickAll) {
    for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
  } else if (target.type === "file") {
    const job = upload(target);
    uploading.add(job);
    await job;
    uploading.delete(job);
  }
  if (target.id === "id_images" || target.name === "remove_images") refreshPreview();
});

// The slug follows the title until it has been typed or saved.
const [title, slug] = [document.getElementById("id_title"), document.getElementById("id_slug")];
let slugFollows = !slug.value;
slug.addEventListener("input", () => (slugFollows = !slug.value));
title.addEventListener("input", () => {
  const words = title.value.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? [];
  if (slugFollows) slug.value = words.join("-").slice(0, slug.maxLength);
});

form.addEventListener("input", () => (unsaved = true));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

// The form is sent only if the server will take it: a refusal would be a page without what was typed.
async function checkSendable() {
  if (!(await Promise.all(uploading)).every(Boolean)) throw new Error(gettext("A file was not uploaded."));
  const fields = [...new FormData(form)];
  const bytes = new Blob(fields.flat().map((text) => text.replaceAll("\n", "\r\n"))).size;
  if (bytes > form.dataset.maxBytes * 0.95 || fields.length > form.dataset.maxFields) {
    throw new Error(
      gettext("This is too much for one save. Upload large tests as files, and add very many in several goes."),
    );
  }
  await ask(document.getElementById("preview").dataset.url, []);
}

let stage = "idle";
form.addEventListener("submit", async (event) => {
  if (stage === "checked") return;
  event.preventDefault();
  if (stage !== "idle") return;
  stage = "checking";
  try {
    await checkSendable();
  } catch (error) {
    stage = "idle";
    return complain(gettext("Nothing has been saved. {reason}", { reason: error.message }));
  }
  [stage, unsaved] = ["checked", false];
  form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
  stage = "sent";
  setTimeout(() => (stage = "idle"), RESEND_MS);
});

// Catch up with what was typed or chosen while this script was loading.
if (title.value && slugFollows) title.dispatchEvent(new Event("input", { bubbles: true }));
for (const input of form.querySelectorAll("[type=file]")) {
  if (input.files.length) input.dispatchEvent(new Event("change", { bubbles: true }));
}
for (const fold of form.querySelectorAll("details:has(.errorlist)")) fold.open = true;
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
