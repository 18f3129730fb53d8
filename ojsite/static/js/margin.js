// Marks in the editor's margin. They belong to a judged program, and follow its lines while the text is edited.

import * as cm from "../vendor/codemirror/codemirror.js";
import { el, icon } from "./dom.js";

const SHARE_TO_RECOGNISE = 0.5; // of the judged program's lines

class Marker extends cm.GutterMarker {
  constructor(marks) {
    super();
    this.marks = marks;
  }

  toDOM() {
    const [{ look, onClick }] = this.marks;
    const title = this.marks.map(({ words }) => words).join("\n");
    return el(`span.margin-mark.${look}`, { title, onclick: onClick }, look === "proved" && icon("pass"));
  }
}

/** An extension. Each mark has a `line` of `source`, `words`, `onClick` and a `look`; a line's first gives its look. */
export function marginOf(source, marks) {
  const judged = linesOf(source);
  const byLine = [...new Set(marks.map(({ line }) => line))].map((number) => [
    number,
    new Marker(marks.filter(({ line }) => line === number)),
  ]);

  function place({ doc }) {
    const present = linesOf(doc.toString());
    if (!resembles(judged, present)) return [];
    return byLine.flatMap(([number, marker]) => {
      const moved = whereIs(number, judged, present);
      return moved ? [marker.range(doc.line(moved).from)] : [];
    });
  }

  const placed = cm.StateField.define({
    create: place,
    update: (ranges, { docChanged, newDoc }) => (docChanged ? place({ doc: newDoc }) : ranges),
  });
  const tint = cm.Decoration.line({ class: "proved-line" });
  const tints = (ranges) =>
    ranges.filter(({ value }) => value.marks[0].look === "proved").map(({ from }) => tint.range(from));
  return [
    placed,
    cm.gutter({ class: "margin", markers: ({ state }) => cm.RangeSet.of(state.field(placed), true) }),
    cm.EditorView.decorations.from(placed, (ranges) => cm.Decoration.set(tints(ranges), true)),
  ];
}

const linesOf = (text) => text.split("\n").map((line) => line.trim());

function resembles(judged, present) {
  const [written, kept] = [judged.filter(Boolean), new Set(present)];
  return written.filter((line) => kept.has(line)).length >= written.length * SHARE_TO_RECOGNISE;
}

/** Nowhere once the line is changed, or once it cannot be told from others like it. */
function whereIs(number, judged, present) {
  const alike = (lines) => lines.flatMap((line, index) => (line === judged[number - 1] ? [index + 1] : []));
  const [before, after] = [alike(judged), alike(present)];
  return before.length === after.length && after[before.indexOf(number)];
}
