// Turn a list of topics into chips and a search box. The list stays in the form, hidden, and holds what is chosen.

import { el, fill } from "../js/dom.js";
import { gettext } from "../js/words.js";

// As in problems/topics.py, separators and case do not count.
const folded = (text) => text.replace(/[\s_-]+/g, "").toLowerCase();

/** The closest first: a whole spelling, its start, then any part. Each has the alias that matched, if one did. */
function matching(options, typed) {
  const wanted = folded(typed);
  if (!wanted) return options.map((option) => ({ option }));
  const distance = (text) => [text === wanted, text.startsWith(wanted), text.includes(wanted)].indexOf(true);
  const found = options.flatMap((option) =>
    [option.text, ...option.dataset.aliases.split("|")]
      .map((text, index) => ({ option, alias: index ? text : "", distance: distance(folded(text)) }))
      .filter((match) => match.distance >= 0)
      .sort((a, b) => a.distance - b.distance)
      .slice(0, 1),
  );
  return found.sort((a, b) => a.distance - b.distance);
}

function enhance(select) {
  const list = el("ul.choices", { id: `${select.id}_choices`, role: "listbox", tabindex: -1 });
  const box = el("input", { id: `${select.id}_search`, type: "text", role: "combobox", autocomplete: "off" });
  const chips = el("ul.chips", { "aria-label": gettext("Chosen topics") });
  const status = el("p.hint", { role: "status" });
  let [matches, active] = [[], -1];
  list.ariaLabel = gettext("Topics");
  box.placeholder = gettext("Search by any name, such as BFS or 背包");
  box.setAttribute("aria-controls", list.id);
  box.ariaAutoComplete = "list";

  function choose(option, selected) {
    option.selected = selected;
    select.dispatchEvent(new Event("input", { bubbles: true }));
    box.value = "";
    box.focus();
    close();
    const topic = option.text;
    status.textContent = selected ? gettext("Added {topic}.", { topic }) : gettext("Removed {topic}.", { topic });
  }

  function chip(option) {
    const label = gettext("Remove {topic}", { topic: option.text });
    const remove = { type: "button", "aria-label": label, onclick: () => choose(option, false) };
    return el("li", option.text, el("button.link", remove, "×"));
  }

  function choice({ option, alias }, index) {
    const attributes = { id: `${list.id}_${index}`, role: "option", onclick: () => choose(option, true) };
    return el("li", attributes, option.text, alias && el("span", alias), el("small", option.parentElement.label));
  }

  function open() {
    matches = matching([...select.options].filter((option) => !option.selected), box.value);
    fill(list, matches.map(choice)).hidden = !matches.length;
    box.ariaExpanded = !list.hidden;
    status.textContent = matches.length ? "" : gettext("No other topic has such a name.");
    list.scrollTop = 0;
    activate(box.value.trim() ? 0 : -1);
  }

  function close() {
    [matches, list.hidden, box.ariaExpanded] = [[], true, false];
    activate(-1);
  }

  function activate(index) {
    active = Math.min(index, matches.length - 1);
    for (const [at, item] of [...list.children].entries()) item.ariaSelected = at === active;
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  const keys = {
    ArrowDown: () => (list.hidden && open(), activate(active + 1)),
    ArrowUp: () => activate(Math.max(active - 1, 0)),
    Enter: () => matches[active] && choose(matches[active].option, true),
    Escape: close,
  };
  box.onkeydown = (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  };
  box.oninput = (event) => (event.stopPropagation(), open()); // a search is no change of the form
  box.onclick = open;
  box.onblur = close;
  list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  select.oninput = () => fill(chips, [...select.selectedOptions].map(chip));

  for (const label of [...select.labels]) label.htmlFor = box.id;
  select.hidden = true;
  select.after(el("div.topic-picker", chips, box, list, status));
  select.oninput();
  close();
}

document.querySelectorAll("[data-topic-picker]").forEach(enhance);
