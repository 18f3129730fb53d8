// The knowledge map: one category at a time, with the topics of other categories that it builds on.

import { byId, el, fill } from "./dom.js";
import { Graph } from "./map-graph.js";
import { layOut } from "./map-layout.js";
import { page } from "./page-data.js";
import { gettext } from "./words.js";

const MOST_MATCHES = 12;
const topics = new Map(page.topics.map((topic) => [topic.name, topic]));
const buttons = document.querySelectorAll("[data-category]");
const titleOf = (name) => topics.get(name).title;
const standingOf = ({ state, label, percent }) => (state === "untried" ? label : `${label} · ${percent}%`);
const allNeeds = (name) => topics.get(name).needs.flatMap((need) => [need, ...allNeeds(need)]);
let opened;

/** The nearest prerequisites that are on the map, without those that another of them implies. */
function shownNeeds(name) {
  const nearest = (of) => topics.get(of).needs.flatMap((need) => (topics.get(need).shown ? [need] : nearest(need)));
  const found = [...new Set(nearest(name))];
  return found.filter((need) => !found.some((other) => allNeeds(other).includes(need)));
}

function open(category) {
  opened = category;
  const inside = page.topics.filter((topic) => topic.shown && topic.category === category && topic.name !== category);
  const needs = new Map(inside.length ? inside.map(({ name }) => [name, shownNeeds(name)]) : [[category, []]]);
  const outside = new Set([...needs.values()].flat().filter((name) => !needs.has(name)));
  for (const name of outside) needs.set(name, []);
  graph.draw(layOut(needs, outside), (name) => {
    const topic = topics.get(name);
    return { title: titleOf(name), state: topic.state, detail: standingOf(topic), outside: outside.has(name) };
  });
  for (const button of buttons) button.ariaPressed = button.dataset.category === category;
  const pressed = [...buttons].find((button) => button.ariaPressed === "true");
  if (pressed) pressed.parentElement.scrollLeft = pressed.offsetLeft - 60;
}

function choose(name) {
  const topic = topics.get(name);
  const isNew = !topic.shown; // a search finds every topic
  topic.shown = true;
  if (isNew || topic.category !== opened) open(topic.category);
  graph.mark(name);
  fill(
    byId("choice"),
    el("strong", titleOf(name)),
    el(`span.standing.${topic.state}`, standingOf(topic)),
    el("span.muted", gettext("Solved: {solved} of {problems} · Notes: {notes}", topic)),
    el("a.button.small", { href: topic.url }, gettext("Open this topic")),
  );
}

function visit(name) {
  history.replaceState(null, "", `#${encodeURIComponent(name)}`); // so that Back returns to it
  choose(name);
}

function search(words) {
  const folded = (text) => text.toLowerCase().replace(/[\s_-]+/g, "");
  const wanted = folded(words);
  const having = (test) => page.topics.filter(({ spellings }) => spellings.map(folded).some(test));
  const found = [...new Set([...having((it) => it === wanted), ...having((it) => it.includes(wanted))])];
  const chip = ({ name, state }) => el(`button.topic-chip.${state}`, { onclick: () => visit(name) }, titleOf(name));
  const matches = found.length ? found.slice(0, MOST_MATCHES).map(chip) : gettext("No topic has that name.");
  fill(byId("matches"), wanted && matches);
}

byId("map").hidden = false;
const graph = new Graph(byId("graph"), visit);
for (const button of buttons) button.onclick = () => visit(button.dataset.category);
byId("topic-search").oninput = ({ target }) => search(target.value);
for (const details of document.querySelectorAll(".topic-list details")) details.open = false;
choose([...topics.keys()].find((name) => location.hash === `#${encodeURIComponent(name)}`) ?? page.focus);
