// CodeMirror's own words, under its names for them. It fills in each $.

import { pgettext } from "./words.js";

export const PHRASES = {
  Find: pgettext("editor", "Find"),
  Replace: pgettext("editor", "Replace"),
  next: pgettext("editor", "next"),
  previous: pgettext("editor", "previous"),
  all: pgettext("editor", "all"),
  "match case": pgettext("editor", "match case"),
  regexp: pgettext("editor", "regexp"),
  "by word": pgettext("editor", "by word"),
  replace: pgettext("editor", "replace"),
  "replace all": pgettext("editor", "replace all"),
  close: pgettext("editor", "close"),
  "Go to line": pgettext("editor", "Go to line"),
  go: pgettext("editor", "go"),
  "current match": pgettext("editor", "current match"),
  "on line": pgettext("editor", "on line"),
  "replaced match on line $": pgettext("editor", "replaced match on line $"),
  "replaced $ matches": pgettext("editor", "replaced $ matches"),
  "Selection deleted": pgettext("editor", "Selection deleted"),
  "Control character": pgettext("editor", "Control character"),
};
