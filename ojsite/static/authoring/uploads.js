// Send files as soon as they are chosen. The server answers with receipts, which the form then carries.

import { gettext } from "../js/words.js";
import { ask } from "./server.js";

// Below the server's limits on the files and bytes of one request. A larger file goes alone.
const BATCH = { files: 50, bytes: 64 << 20 };

function* batches(files) {
  let batch = [];
  let bytes = 0;
  for (const file of files) {
    if (batch.length === BATCH.files || (batch.length && bytes + file.size > BATCH.bytes)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(file);
    bytes += file.size;
  }
  if (batch.length) yield batch;
}

// Resolves to whether every file arrived.
export async function upload(input) {
  const box = input.closest(".uploads");
  const [status, chips] = [box.querySelector(".upload-status"), box.querySelector(".chips")];
  const files = [...input.files];
  const errors = [];
  let sent = 0;
  input.disabled = true;
  status.classList.remove("bad");
  for (const batch of batches(files)) {
    status.textContent = gettext("Uploading {number} of {total}…", { number: sent + 1, total: files.length });
    try {
      const reply = await ask(box.dataset.url, [["name", box.dataset.name], ...batch.map((file) => ["files", file])]);
      const answer = await reply.json();
      if (!input.multiple && !answer.errors.length) chips.replaceChildren();
      chips.insertAdjacentHTML("beforeend", answer.html);
      errors.push(...answer.errors);
    } catch (error) {
      const names = batch.map((file) => file.name).join(", ");
      errors.push(gettext("Not uploaded: {names}. {reason}", { names, reason: error.message }));
    }
    sent += batch.length;
  }
  status.textContent = errors.join(" ");
  status.classList.add("bad");
  Object.assign(input, { value: "", disabled: false });
  return errors.length === 0;
}
