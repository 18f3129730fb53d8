// Step through the frozen results. A step opens a cell, and then moves its row if it has changed places.

import { announce, byId } from "./dom.js";
import { gettext } from "./words.js";

const MOVE_MS = 900;
const FIRST_RESULT = 3; // after the rank, the name and the total

const body = document.querySelector(".board tbody");
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

// Each act is its own undoing: doing it a second time puts back what it replaced.
const acts = [...byId("steps").content.children].flatMap((step) => {
  const [from, to, column] = ["from", "to", "column"].map((name) => Number(step.dataset[name]));
  const opening = { line: from, cell: FIRST_RESULT + column, run: opener(from, FIRST_RESULT + column, step.cells) };
  return from === to ? [opening] : [opening, { line: from, run: mover(from, to) }];
});
let done = 0;

function opener(line, place, cells) {
  let held = [...cells];
  return () => {
    const row = body.rows[line];
    const shown = [row.cells[FIRST_RESULT - 1], row.cells[place]];
    shown.forEach((cell, index) => cell.replaceWith(held[index]));
    held = shown;
    return row;
  };
}

function mover(from, to) {
  return () => {
    const row = body.rows[from];
    row.remove();
    body.insertBefore(row, body.rows[to] ?? null);
    [from, to] = [to, from];
    return row;
  };
}

function renumber() {
  let rank, above;
  [...body.rows].forEach((row, line) => {
    const { merit } = row.cells[FIRST_RESULT - 1].dataset;
    if (merit !== above) [rank, above] = [String(line + 1), merit];
    if (row.cells[0].textContent !== rank) row.cells[0].textContent = rank;
  });
}

function goTo(goal) {
  goal = Math.max(0, Math.min(acts.length, goal));
  const tops = Math.abs(goal - done) === 1 && !calm ? [...body.rows].map((row) => [row, row.offsetTop]) : [];
  body.querySelector(".next")?.classList.remove("next");
  body.querySelector("[aria-current]")?.removeAttribute("aria-current");
  let touched;
  while (done !== goal) touched = acts[done < goal ? done++ : --done].run();

  const coming = acts[done];
  if (!coming || coming.cell) renumber(); // not while a row waits to move
  const shifts = tops.map(([row, top]) => [row, top - row.offsetTop]).filter(([, shift]) => shift);
  for (const [row, shift] of shifts) row.animate({ translate: [`0 ${shift}px`, "0 0"] }, { duration: MOVE_MS, easing: "ease-in-out" });

  const row = body.rows[coming?.line ?? 0];
  row?.setAttribute("aria-current", "true");
  const cell = row?.cells[coming?.cell];
  cell?.classList.add("next");
  const frame = byId("board");
  if (row) frame.scrollTo({ top: row.offsetTop - frame.clientHeight * 0.65, behavior: tops.length ? "smooth" : "instant" });
  if (cell) frame.scrollLeft = cell.offsetLeft + cell.offsetWidth - frame.clientWidth;

  const left = acts.slice(done).filter((act) => act.cell).length;
  byId("left").textContent = coming ? gettext("{left} to open", { left }) : gettext("Final results");
  if (touched) announce([...touched.cells].slice(0, FIRST_RESULT).map((it) => it.innerText).join(", "));
}

const next = () => goTo(done + 1);
const back = () => goTo(done - 1);
// A presenter's remote control sends the page keys.
const KEYS = {
  ArrowRight: next,
  PageDown: next,
  " ": next,
  ArrowLeft: back,
  PageUp: back,
  Home: () => goTo(0),
  End: () => goTo(acts.length),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

byId("next").onclick = next;
byId("back").onclick = back;
document.addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && event.target.closest("button"));
  if (isTaken || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
goTo(0);
