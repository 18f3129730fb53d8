// The pieces that results, explanations and help are made of.

import { el, icon } from "./dom.js";
import { page } from "./page-data.js";
import { gettext, pgettext } from "./words.js";

const LEVEL_NAMES = {
  error: pgettext("remark", "error"),
  warning: pgettext("remark", "warning"),
  info: pgettext("remark", "info"),
};

export const verdictName = (verdict) => page.verdicts[verdict] ?? verdict;

export const verdictIcon = (verdict) => icon(verdict === "AC" ? "pass" : verdict ? "fail" : "tried");

export const scoreOf = (score, most) => [score, most].map((points) => Number(points.toFixed(2))).join(" / ");

export function useOf({ time_ms, memory_kb }) {
  if (time_ms === null || memory_kb === null) return [];
  return [`${time_ms} ms`, `${Number((memory_kb / 1024).toFixed(1))} MiB`];
}

/** A labelled block of text. `content` is what to show in place of the plain text, such as a marked copy. */
export function textBlock(label, text, { content = text, wrapped = false, action } = {}) {
  const body = el("pre", { tabindex: 0 }, text ? content : el("span.nothing", pgettext("empty text", "Nothing")));
  return el(
    wrapped ? "div.io.wrapped" : "div.io",
    { role: "group", "aria-label": label },
    el("div.io-head", label, action),
    body,
  );
}

/** Plain text in which `backticks` set off code. */
export function prose(text) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code.quoted", part) : part));
}

/** A remark on a program, from the guard or from an explanation. */
export function remark(level, line, selectLine, ...words) {
  const link = line && el("button.link", { onclick: () => selectLine(line) }, gettext("Line {line}", { line }));
  return el(`li.notice.${level}`, link, el("span.unseen", ` ${LEVEL_NAMES[level] ?? level}: `), ...words);
}
