// Keep a board up to date. It asks by the clock: being told of changes would give frozen verdicts away by their timing.

import { byId } from "./dom.js";
import { gettext } from "./words.js";

const PATIENCE_MS = 20000;

const { source, pollMs } = byId("live").dataset;
const trouble = byId("board-trouble");
let etag = "";

byId("find-me")?.addEventListener("click", () => {
  const link = document.querySelector(".board [aria-current] a");
  link.scrollIntoView({ block: "center" });
  link.focus();
});

function show(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = byId("board").querySelector("a:focus")?.getAttribute("href");
  // Each part itself stays, and so does how far it is scrolled.
  for (const part of fresh.content.querySelectorAll("[data-live]")) byId(part.id).replaceChildren(...part.childNodes);
  if (focused) byId("board").querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

/** What went wrong, if anything. */
async function refresh() {
  const headers = etag ? { "If-None-Match": etag } : {};
  const reply = await fetch(source, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if ([403, 404].includes(reply.status)) return gettext("This board is no longer open to you. Reload the page.");
  if (reply.status === 304) return "";
  if (!reply.ok) throw new Error(reply.statusText);
  show(await reply.text());
  etag = reply.headers.get("ETag");
  return "";
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, Number(pollMs)));
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  const words = await refresh().catch(() => gettext("The connection is lost, so this board may be out of date. Trying again…"));
  if (words !== trouble.textContent) Object.assign(trouble, { textContent: words, hidden: !words });
}
