// Show only the fields that apply to the problem as it now stands. The others keep their values, and are still posted.

import { gettext } from "../js/words.js";
import { addRow } from "./rows.js";

const form = document.getElementById("editor");
const { kind, comparison } = form.elements;
const programs = document.getElementById("programs");
const FUNCTION_COMPARISONS = ["tokens", "any_order", "any_order_deep", "checker"];
const tokens = comparison.querySelector("[value=tokens]");
const tokensLabel = tokens.text;

const fieldOf = (row, name) => row.querySelector(`[name$="-${name}"]`);
const hasProgram = (role) =>
  programs.querySelector(`[data-role=${role}]:not(:has(:checked)), [name$="-role"] [value=${role}]:checked`) !== null;

export function showWhatApplies() {
  const interactive = kind.value === "interactive";
  const checker = !interactive && comparison.value === "checker";
  const facts = {
    [kind.value]: true,
    compared: !interactive,
    checker,
    refereed: interactive || checker,
    "built-in": !interactive && !checker,
    grouped: document.querySelector("#groups .group") !== null,
    weighted: document.querySelector("#groups [value=sum]:checked") !== null,
    validated: hasProgram("validator"),
  };
  form.dataset.facts = Object.keys(facts)
    .filter((fact) => facts[fact])
    .join(" ");
  for (const option of comparison.options) option.hidden = !option.selected && !suits(option.value);
  tokens.text = facts.function ? gettext("Equal: the result as it is given") : tokensLabel;
  programs.querySelectorAll(".row-form").forEach(showProgram);
}

const suits = (way) => (kind.value === "function" ? FUNCTION_COMPARISONS.includes(way) : !way.startsWith("any_order"));

function showProgram(row) {
  const [role, protocol] = [fieldOf(row, "role").value, fieldOf(row, "protocol")];
  const hints = [...row.querySelectorAll("[data-call]")];
  const spoken = (name) => hints.some((hint) => hint.dataset.call === `${role} ${name}`);
  row.dataset.shows = role;
  for (const option of protocol.options) option.hidden = !option.selected && !spoken(option.value);
  for (const hint of hints) hint.hidden = hint.dataset.call !== `${role} ${protocol.value}`;
}

/** Open a form for the checker or interactor that was just asked for. One that is left blank makes no program. */
function offerReferee() {
  const role = kind.value === "interactive" ? "interactor" : comparison.value === "checker" && "checker";
  for (const row of programs.querySelectorAll("[data-offered]")) if (!fieldOf(row, "source").value) row.remove();
  if (!role || hasProgram(role)) return;
  const row = addRow(programs);
  row.dataset.offered = "";
  fieldOf(row, "role").value = role;
  row.querySelector(".more").open = true;
}

form.addEventListener("change", ({ target }) => {
  if (target === kind && !suits(comparison.value)) comparison.value = "tokens";
  if (target === kind || target === comparison) offerReferee();
  if (target.name.endsWith("-protocol")) target.closest(".row-form").querySelector(".more").open = true;
  showWhatApplies();
});
showWhatApplies();
