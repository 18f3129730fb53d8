// The parts of the statement that depend on the chosen language.

import { byId, el, fill } from "./dom.js";
import { LANGUAGES } from "./languages.js";
import { page } from "./page-data.js";
import { gettext, pgettext, woven } from "./words.js";

export function showTerms(language, name) {
  for (const limit of document.querySelectorAll("[data-time-ms]")) {
    limit.textContent = `${Math.round(limit.dataset.timeMs * (page.timeFactors[language] ?? 1))} ms`;
  }
  byId("time-language").textContent = Object.keys(page.timeFactors).length
    ? pgettext("programming language", "in {name}", { name })
    : "";
  const flush = LANGUAGES[language]?.flush;
  if (byId("flush"))
    fill(byId("flush"), flush && woven(gettext(": in {name}, use {code}"), { name, code: el("code.quoted", flush) }));
}
