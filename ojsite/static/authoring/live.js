// While an element is marked data-busy, fetch the page again (or the address in that attribute), swap in the
// elements marked data-live, and show any new messages.

import { letKeysScroll } from "../js/scrolling.js";

const PAUSE_MS = { first: 300, longest: 3000 };
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));

const watchWidths = () => letKeysScroll(document.querySelectorAll(".authoring :is(section, .scroll)"));
watchWidths();

// Each message is sent once, so a page that is being left must not fetch those meant for the next.
let leaving = false;
window.addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
window.addEventListener("pageshow", () => (leaving = false));

// Returns whether there is more to wait for.
async function refresh(address) {
  const reply = await fetch(address, { redirect: "manual" });
  if (!reply.ok) return reply.status >= 500;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const busy = page.querySelector("[data-busy]") !== null;
  for (const part of page.querySelectorAll("[data-live]")) {
    // An unchanged part stays, and so keeps its focus and whatever was unfolded.
    if (shown.get(part.id) === part.outerHTML) continue;
    shown.set(part.id, part.outerHTML);
    document.getElementById(part.id)?.replaceWith(part);
  }
  watchWidths();
  document.querySelector(".messagelist").append(...page.querySelectorAll(".messagelist > li"));
  return busy;
}

const marked = document.querySelector("[data-busy]");
for (let busy = marked !== null, pause = PAUSE_MS.first; busy; pause = Math.min(pause * 1.3, PAUSE_MS.longest)) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (!leaving) busy = await refresh(marked.dataset.busy || location.href).catch(() => true);
}
