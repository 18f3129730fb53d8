// Choose the problems of a piece of work, with their order and points.

import { announce, byId, el, fill } from "./dom.js";
import { gettext } from "./words.js";

const SHOWN = 50;
const { problems, rows: typed, most, timed } = JSON.parse(byId("picker-data").textContent);
const bySlug = new Map(problems.map((problem) => [problem.slug, problem]));
const rows = typed.map(([slug, points]) => ({ ...(bySlug.get(slug) ?? { slug, title: slug }), points }));
const [picked, search, found] = ["picked", "find-problem", "found"].map(byId);

const nameOf = ({ title, slug, published }) => [
  `${title} `,
  el("span.muted", `${slug} `),
  el(timed && published ? "span.tag.draft" : "span.tag", published ? gettext("Published") : gettext("Not published")),
];

const letter = (index) => String.fromCharCode(65 + index);
const labelOf = (index) => (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + letter(index % 26);

function rowView(row, index) {
  const { title } = row;
  const button = (sign, label, onclick) =>
    el("button.button.quiet.square", { type: "button", "aria-label": label, onclick }, sign);
  const oninput = ({ target }) => (row.points = target.value);
  const points = { type: "number", name: "points", value: row.points, min: 0, step: "any", required: "", oninput };
  return el(
    "li",
    el("span.name", el("strong", `${labelOf(index)}. `), ...nameOf(row)),
    el("input", { type: "hidden", name: "problem", value: row.slug }),
    el("label.muted", el("input", { ...points, "aria-label": gettext("Points for {title}", { title }) }), " ", gettext("points")),
    button("↑", gettext("Move up: {title}", { title }), () => move(index, -1)),
    button("↓", gettext("Move down: {title}", { title }), () => move(index, 1)),
    button("✕", gettext("Remove: {title}", { title }), () => (rows.splice(index, 1), show(), search.focus())),
  );
}

function move(index, step) {
  if (!rows[index + step]) return;
  rows.splice(index + step, 0, ...rows.splice(index, 1));
  show();
  picked.children[index + step].querySelectorAll("button")[step < 0 ? 0 : 1].focus();
}

function add(problem) {
  rows.push({ ...problem, points: "100" });
  show();
  search.select();
  announce(gettext("Added {title}.", { title: problem.title }));
}

function showFound() {
  if (rows.length >= most) return fill(found, el("p.muted", gettext("There may be {most} problems.", { most })));
  const [words, taken] = [search.value.toLowerCase().split(/\s+/), new Set(rows.map((row) => row.slug))];
  const matches = problems.filter(
    ({ slug, title }) => !taken.has(slug) && words.every((word) => `${title} ${slug}`.toLowerCase().includes(word)),
  );
  fill(
    found,
    matches.slice(0, SHOWN).map((it) => el("button", { type: "button", onclick: () => add(it) }, "+ ", nameOf(it))),
    matches.length > SHOWN &&
      el("p.muted", gettext("{count} more. Type to narrow them down.", { count: matches.length - SHOWN })),
    !matches.length && el("p.muted", gettext("No other problem that is published or yours matches.")),
  );
}

function show() {
  fill(picked, rows.map(rowView));
  byId("readable").hidden = !(timed && rows.some((row) => row.published));
  showFound();
}

search.oninput = showFound;
search.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // it would save the form
  found.querySelector("button")?.click();
};
show();
