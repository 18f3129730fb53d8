// A list of passages from the library, as `aiassist.knowledge.citing.citation_of` describes them.

import { el } from "./dom.js";
import { gettext, pgettext } from "./words.js";

/** Nothing for an empty list. Links open a new tab, so that a program or a question that is being typed stays. */
export function citationsView(citations, heading = gettext("From the library")) {
  if (!citations?.length) return null;
  return el("div.citations", el("h4", heading), el("ol", citations.map(citationView)));
}

function citationView({ number, title, heading, url, why, used, licence, credit, source_url, problem }) {
  const link = (href, ...words) => el("a", { href, target: "_blank", rel: "noopener noreferrer" }, ...words);
  const original = link(source_url, pgettext("citation", "Original"));
  const origin = /^https?:/i.test(source_url) && [credit, licence, original].filter(Boolean);
  return el(
    "li",
    number ? { value: number } : {},
    link(url, title, heading && heading !== title && el("span", ` › ${heading}`)),
    problem && el("span.tag", gettext("Editorial")),
    used && el("span.tag", gettext("The model drew on this")),
    why && el("p.muted", why),
    origin && el("p.muted", origin.flatMap((part) => [" · ", part]).slice(1)),
  );
}
