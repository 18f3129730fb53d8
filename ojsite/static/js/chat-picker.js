// Find a problem to attach to a conversation.

import { call, refusalNotice } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { gettext } from "./words.js";

const SHOWN = 6;
const PAUSE_MS = 200;

/** Not the Enter that ends an input method's composition, which Safari tells only by its key code. */
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** `attached` gives the present problems, and `choose` takes a new one. Returns what starts a fresh search. */
export function problemPicker(attached, choose) {
  const [words, found] = [byId("find-problem"), byId("found")];
  let timer, latest;

  async function resultsFor(search) {
    const taken = attached().map(({ slug }) => slug);
    const full = gettext("You may attach {count} problems. Remove one first.", { count: page.mostProblems });
    if (taken.length >= page.mostProblems) return el("p.muted", { role: "status" }, full);
    const { results } = await call(`problems/?${new URLSearchParams({ search, page_size: SHOWN + taken.length })}`);
    const others = results.filter(({ slug }) => !taken.includes(slug)).slice(0, SHOWN);
    if (!others.length) return el("p.muted", { role: "status" }, gettext("No other problem matches."));
    return others.map((it) => el("button", { type: "button", onclick: () => choose(it) }, it.title));
  }

  async function find() {
    clearTimeout(timer);
    const mine = (latest = resultsFor(words.value).catch(refusalNotice));
    const results = await mine;
    if (mine === latest) fill(found, results);
  }

  words.oninput = () => (clearTimeout(timer), (timer = setTimeout(find, PAUSE_MS)));
  words.onkeydown = async (event) => {
    if (event.key === "Enter" && !event.isComposing) event.preventDefault(); // it would send the question
    if (!isEnter(event)) return;
    await find();
    found.querySelector("button")?.click();
  };
  return () => ((words.value = ""), fill(found), find());
}
