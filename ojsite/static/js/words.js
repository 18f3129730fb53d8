// Words in the user's language. A page in English loads no catalogue.

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);

/** `gettext("Line {line}", { line })`. The text must be a literal, or it is not found for translation. */
export const gettext = (text, values = {}) => fill(translated(text), values);

/** Where one English text needs two translations. */
export const pgettext = (context, text, values = {}) =>
  fill(globalThis.django?.pgettext?.(context, text) ?? text, values);

/** `{count}` is filled in by itself. */
export const ngettext = (one, many, count, values = {}) =>
  fill(globalThis.django?.ngettext?.(one, many, count) ?? (count === 1 ? one : many), { count, ...values });

/** For a sentence with elements in it: `woven(gettext("See {link}."), { link })` is a list of texts and elements. */
export const woven = (text, parts) => text.split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? parts[piece] : piece));

const translated = (text) => globalThis.django?.gettext?.(text) ?? text;
