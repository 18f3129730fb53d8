// Mark where a program's output departs from the expected text. This only shows; the judge has already compared.

import { diff } from "../vendor/codemirror/codemirror.js";
import { el } from "./dom.js";

const WORDS = /\S+/g;
const WORDS_AND_SPACES = /\S+|\s/g;
const VISIBLE = { " ": "·", "\t": "→", "\n": "↵\n" };

/** The children for the two texts' elements. */
export function marked(expected, output) {
  // White space is only to blame where the words agree.
  const sameWords = String(expected.match(WORDS)?.join(" ")) === String(output.match(WORDS)?.join(" "));
  const [left, right] = [expected, output].map((text) => [...text.matchAll(sameWords ? WORDS_AND_SPACES : WORDS)]);
  const changes = diff(...asLetters(left, right), { timeout: 100 });
  return [
    withMarks(expected, changes.flatMap(({ fromA, toA }) => left.slice(fromA, toA)), "success"),
    withMarks(output, changes.flatMap(({ fromB, toB }) => right.slice(fromB, toB)), "error"),
  ];
}

/** One letter for each distinct piece, so that a comparison of strings compares whole pieces. */
function asLetters(...sides) {
  const letters = new Map();
  const letter = ([piece]) => letters.get(piece) ?? letters.set(piece, String.fromCharCode(letters.size + 1)).get(piece);
  return sides.map((pieces) => pieces.map(letter).join(""));
}

function withMarks(text, pieces, tone) {
  const parts = [];
  let done = 0;
  for (const { 0: piece, index } of pieces) {
    parts.push(text.slice(done, index), el(`mark.${tone}`, piece.length === 1 ? (VISIBLE[piece] ?? piece) : piece));
    done = index + piece.length;
  }
  return [...parts, text.slice(done)];
}
