// CodeMirror, set up for this site.

import * as cm from "../vendor/codemirror/codemirror.js";
import { PHRASES } from "./editor-phrases.js";
import { LANGUAGES } from "./languages.js";
import { marginOf } from "./margin.js";
import { gettext } from "./words.js";

const [grammar, margin] = [new cm.Compartment(), new cm.Compartment()];

const READING = [
  cm.EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").nonce),
  cm.EditorState.phrases.of(PHRASES),
  margin.of([]),
  cm.lineNumbers(),
  cm.highlightSpecialChars(),
  cm.highlightActiveLine(),
  cm.highlightActiveLineGutter(),
  cm.syntaxHighlighting(cm.classHighlighter),
  cm.search({ top: true }),
  cm.keymap.of([...cm.searchKeymap, ...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter")]),
  grammar.of([]),
];

const WRITING = [
  cm.history(),
  cm.indentUnit.of("    "),
  cm.indentOnInput(),
  cm.bracketMatching(),
  cm.closeBrackets(),
  // CodeMirror lets Tab move the focus when it follows Escape, so this is no trap.
  cm.keymap.of([
    ...cm.closeBracketsKeymap,
    ...cm.historyKeymap,
    { key: "Tab", run: cm.indentMore, shift: cm.indentLess },
  ]),
  cm.EditorView.contentAttributes.of({ "aria-describedby": "editor-keys" }),
  cm.EditorView.domEventHandlers({ beforeinput: typeOverLines }),
];

// Left to itself, Chromium joins the lines with a style attribute, which the content security policy refuses.
function typeOverLines({ inputType, data }, view) {
  const { from, to } = view.state.selection.main;
  if (inputType !== "insertText" || !data || to <= view.state.doc.lineAt(from).to) return false;
  const typed = () =>
    view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  if (!view.state.facet(cm.EditorView.inputHandler).some((handle) => handle(view, from, to, data, typed))) {
    view.dispatch(typed());
  }
  return true;
}

export class Editor {
  #view;
  #extensions;
  #states = new Map(); // each language keeps its own undo history
  #marked = null; // the language of the program that has marks, and its margin
  language = null;

  /** Without `onChange` it is for reading only. */
  constructor(parent, onChange, extensions = []) {
    this.#extensions = [
      onChange ? WRITING : cm.EditorState.readOnly.of(true),
      READING,
      extensions,
      cm.EditorView.contentAttributes.of({ "aria-label": gettext("Source code"), tabindex: "0" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ];
    this.#view = new cm.EditorView({ parent, extensions: READING });
  }

  get source() {
    return this.#view.state.doc.toString();
  }

  /** Turn to a language. A null `source` means whatever the editor last held in it, or else `fallback`. */
  async open(language, source, fallback = "") {
    this.#states.set(this.language, this.#view.state);
    this.language = language;
    const kept = this.#states.get(language);
    const current = kept && (source === null || source === kept.doc.toString());
    this.#view.setState(
      current ? kept : cm.EditorState.create({ doc: source ?? fallback, extensions: this.#extensions }),
    );
    this.#showMargin();
    // Without its grammar, as on a lost connection, the editor only lacks colours.
    const support = await cm.grammars[LANGUAGES[language]?.grammar]?.().catch(() => null);
    if (support && this.language === language) this.#view.dispatch({ effects: grammar.reconfigure(support) });
  }

  /** One step of undo brings back what was there. */
  replace(source) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: source };
    this.#view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
  }

  /** Mark lines of a program, in place of earlier marks. See `marginOf`. */
  mark({ language, source }, marks) {
    this.#marked = marks.length ? { language, extension: marginOf(source, marks) } : null;
    this.#showMargin();
  }

  #showMargin() {
    const shown = this.#marked?.language === this.language ? this.#marked.extension : [];
    this.#view.dispatch({ effects: margin.reconfigure(shown) });
  }

  selectLine(number) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: cm.EditorView.scrollIntoView(from, { yMargin: 60 }),
    });
    this.#view.focus();
  }
}
