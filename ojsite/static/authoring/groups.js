// Keep the page's menus and tick boxes in step with its groups, and move many tests into a group at once.

import { gettext, ngettext } from "../js/words.js";

const form = document.getElementById("editor");
const byId = (id) => document.getElementById(id);
const tests = [...form.querySelectorAll("[data-test]")];
const picks = tests.map((test) => test.querySelector(".pick"));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const valueOf = (row, name) => row.querySelector(`[name$="-${name}"]`).value.trim();

export function showGroups() {
  const rows = [...byId("groups").querySelectorAll(".group")];
  const nameOf = (row, index) => valueOf(row, "name") || gettext("Group {number}", { number: index + 1 });
  const names = new Map(rows.map((row, index) => [row.dataset.key, nameOf(row, index)]));
  for (const menu of form.querySelectorAll("select[data-groups]")) {
    const chosen = menu.value;
    const choices = [["", menu.dataset.groups || gettext("No group")], ...names];
    menu.replaceChildren(...choices.map(([key, name]) => new Option(name, key, false, key === chosen)));
  }
  const members = Map.groupBy(tests, (test) => test.dataset.group);
  for (const test of tests) {
    const [cell, name] = [test.querySelector(".group-name"), names.get(test.dataset.group) ?? gettext("None")];
    if (cell.textContent !== name) cell.textContent = name;
  }
  for (const [index, row] of rows.entries()) {
    const size = members.get(row.dataset.key)?.length;
    row.querySelector("[data-size]").textContent = size ? ngettext("{count} test", "{count} tests", size) : "";
    showNeeds(row, [...names].slice(0, index));
  }
  const total = rows.reduce((sum, row) => sum + (Number(valueOf(row, "points")) || 0), 0);
  const points = Number(total.toFixed(6));
  byId("total-points").textContent = rows.length ? gettext("{points} points in all", { points }) : "";
}

/** Changed in place, so that a click which began on a box ends on it. */
function showNeeds(row, earlier) {
  const list = row.querySelector(".needs");
  const labels = new Map([...list.querySelectorAll("label")].map((label) => [label.firstChild.value, label]));
  for (const [index, [key, name]] of earlier.entries()) {
    const label = labels.get(key) ?? newNeed(row, key);
    labels.delete(key);
    if (label.lastChild.textContent !== name) label.lastChild.textContent = name;
    if (list.children[index + 1] !== label) list.children[index].after(label);
  }
  for (const label of labels.values()) label.remove();
}

function newNeed(row, key) {
  const label = make("label");
  label.append(make("input", { type: "checkbox", name: `groups-${row.dataset.key}-needs`, value: key }), " ", make("span"));
  return label;
}

function pick(wanted) {
  for (const [index, box] of picks.entries()) box.checked = wanted(tests[index]);
}

function move() {
  const key = byId("move-to").value;
  for (const test of tests.filter((_, index) => picks[index].checked)) {
    test.dataset.group = key;
    test.querySelector("[name=moved]")?.remove();
    test.cells[0].append(make("input", { type: "hidden", name: "moved", value: `${test.dataset.test}:${key}` }));
  }
  pick(() => false);
  [byId("tick-tests").checked, byId("tick-named").value] = [false, ""];
  showGroups();
}

if (tests.length) {
  let last = 0;
  for (const [index, box] of picks.entries()) {
    box.onclick = ({ shiftKey }) => {
      const range = shiftKey ? picks.slice(Math.min(last, index), Math.max(last, index) + 1) : [];
      for (const other of range) other.checked = box.checked;
      last = index;
    };
  }
  byId("tick-tests").onchange = ({ target }) => pick(() => target.checked);
  byId("tick-named").oninput = ({ target }) => {
    const part = target.value.trim().toLowerCase();
    pick((test) => part !== "" && test.dataset.name.toLowerCase().includes(part));
  };
  byId("tick-named").onkeydown = (event) => void (event.key === "Enter" && event.preventDefault()); // it would save
  byId("move").onclick = move;
}
byId("groups").addEventListener("input", ({ target }) => target.type === "text" && showGroups());
showGroups();
