// The page on which a document is written.

import "./preview.js";

const form = document.getElementById("editor");
let unsaved = "unsaved" in form.dataset;

form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
