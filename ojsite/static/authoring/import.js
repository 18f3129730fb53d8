// Refuse too large a choice before it is uploaded, and show that an import is under way.

const input = document.getElementById("packages");
const button = input.form.querySelector("button");

input.addEventListener("change", () => {
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = input.files.length > input.dataset.maxFiles || bytes > input.dataset.maxBytes;
  input.setCustomValidity(tooMuch ? "This is too much for one import. Choose fewer files." : "");
  input.reportValidity();
});
input.form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: "Importing…" }));
window.addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: "Import" }));
