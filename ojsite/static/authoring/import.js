// Refuse too large a choice before it is uploaded, and send a chosen folder as a zip.

import { gettext, pgettext } from "../js/words.js";
import { zip } from "./zip.js";

const form = document.getElementById("import");
const [packages, folder, refusal] = ["packages", "folder", "refusal"].map((id) => document.getElementById(id));
const button = form.querySelector("button");
const { maxFiles, maxBytes, maxEntries } = form.dataset;
const FORM_BYTES = 1 << 16; // for what is sent around the files

function checkSize(files) {
  if (files.reduce((sum, file) => sum + file.size, FORM_BYTES) > maxBytes)
    throw new Error(gettext("This is more than {size} GB. Import it in parts.", { size: maxBytes / 2 ** 30 }));
}

async function filesOfFolder() {
  const entries = [...folder.files]
    .map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file])
    .filter(([path]) => !/(^|\/)(\.git\/|\.DS_Store$)/.test(path));
  if (entries.length > maxEntries) throw new Error(gettext("The folder holds too many files. Import it in parts."));
  checkSize(entries.map(([, file]) => file));
  // The site opens no zip within a zip, so these go by themselves.
  const isArchive = ([path]) => /^[^/]*\.(zip|kpp)$/i.test(path);
  const rest = entries.filter((entry) => !isArchive(entry));
  const name = `${folder.files[0].webkitRelativePath.split("/")[0]}.zip`;
  return [...entries.filter(isArchive).map(([, file]) => file), ...(rest.length ? [await zip(name, rest)] : [])];
}

const show = (doing) => Object.assign(button, { disabled: Boolean(doing), textContent: doing || gettext("Import") });

packages.addEventListener("change", () => (folder.value = ""));
folder.addEventListener("change", () => (packages.value = ""));
window.addEventListener("pageshow", () => show());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  refusal.replaceChildren();
  try {
    show(pgettext("files", "Reading…"));
    const files = folder.files.length ? await filesOfFolder() : [...packages.files];
    if (!files.length) throw new Error(gettext("Choose a file or a folder."));
    if (files.length > maxFiles) throw new Error(gettext("Choose at most {maxFiles} files at a time.", { maxFiles }));
    checkSize(files);
    const chosen = new DataTransfer();
    for (const file of files) chosen.items.add(file);
    packages.files = chosen.files;
    show(gettext("Uploading…"));
    form.submit();
  } catch (error) {
    refusal.append(Object.assign(document.createElement("li"), { textContent: error.message }));
    show();
  }
});
