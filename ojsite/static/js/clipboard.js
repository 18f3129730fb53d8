import { announce, el } from "./dom.js";
import { gettext } from "./words.js";

/** Copy the text, and say so on the button. */
export async function copy(text, button) {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  const outcome = copied || copyBySelection(text, button) ? gettext("Copied") : gettext("Not copied");
  button.dataset.label ??= button.textContent;
  button.textContent = outcome;
  announce(outcome);
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

// A classroom's site is often plain HTTP, where there is no navigator.clipboard.
function copyBySelection(text, button) {
  const field = el("textarea.unseen", { readonly: "" }, text);
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
