// As a function's signature is typed: say what is wrong with it, or show its starter code and label the tests by it.

import { el, fill } from "../js/dom.js";
import { gettext, pgettext } from "../js/words.js";
import { ask } from "./server.js";

const PAUSE_MS = 300;
const LABELS = {
  input: [gettext("Input"), pgettext("of a function", "Arguments")],
  answer: [gettext("Expected output"), gettext("Expected result")],
};
const HINT = gettext("Students can use these languages, and start from this code unless you give your own.");
const form = document.getElementById("editor");
const { kind, signature } = form.elements;
const starters = document.getElementById("starters");
const tests = document.getElementById("tests");
let timer;
let latest = 0;
let found = {}; // what the server made of the signature

async function read() {
  if (kind.value !== "function" || !signature.value.trim()) return {};
  try {
    return await (await ask(starters.dataset.url, [["signature", signature.value]])).json();
  } catch (error) {
    return { error: gettext("No preview. {reason}", { reason: error.message }) };
  }
}

async function show() {
  const turn = ++latest;
  const reply = await read();
  if (turn !== latest) return;
  found = reply;
  if (found.error || found.starters) signature.parentElement.querySelector(".errorlist")?.remove();
  signature.ariaInvalid = found.error ? "true" : null;
  const sources = found.starters?.filter(({ id }) => id !== "pypy");
  fill(
    starters,
    found.error && el("p.bad", found.error),
    sources && el("p.hint", HINT),
    sources && el("div.starters", sources.map(({ name, source }) => el("div", el("span.label", name), el("pre.data", source)))),
  );
  labelTests();
  for (const row of form.querySelectorAll("[data-language]")) {
    const starter = found.starters?.find(({ id }) => id === row.dataset.language);
    row.querySelector("[name$=-starter]").placeholder = starter?.source ?? "";
    row.hidden = Boolean(found.starters) && !starter && !row.querySelector(".errorlist");
  }
}

export function labelTests() {
  const { parameters = [], result = "" } = found;
  for (const part of tests.querySelectorAll("[data-side]")) {
    const { side } = part.dataset;
    (part.querySelector("label, .label") ?? part).textContent = LABELS[side][Number(kind.value === "function")];
    part.querySelector("textarea")?.setAttribute("placeholder", side === "input" ? parameters.join("\n") : result);
  }
}

signature.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(show, PAUSE_MS);
});
kind.addEventListener("change", show);
show();
