// Keep the strip of a homework, exam or contest up to date, and tell the page with a `seat` event.

import { call } from "./api.js";
import { announce, byId, el, fill } from "./dom.js";
import { renderMaths } from "./maths.js";
import { gettext } from "./words.js";
import { clockFace, secondsUntil, setClock } from "./work-clock.js";
import { newsView } from "./work-news.js";

const [TIMED_POLL_MS, CALM_POLL_MS, HIDDEN_POLL_MS, LEAST_POLL_MS] = [5000, 15000, 60000, 1000];
const SOON_SECONDS = 300;
const GONE = gettext("You are signed out, or this is no longer open to you. Reload the page.");
const LOST = gettext("The site does not answer. The clock runs on.");

const work = byId("work").dataset;
const [clock, news, trouble] = [byId("work-clock"), el("div"), el("div")];
const newsFeed = newsView(news, work);
fill(byId("work-news"), trouble, news);
let seat, timer;
let pauseMs = 0; // the site asks for a longer one when many pages are open

async function poll() {
  clearTimeout(timer);
  const askedAt = Date.now();
  try {
    const pulse = await call(`contests/${work.id}/pulse/?after=${encodeURIComponent(newsFeed.readUntil())}`);
    if (pulse.user !== work.user) throw new Error(GONE);
    pauseMs = pulse.pause_seconds * 1000;
    setClock(pulse.seat.now, askedAt);
    fill(trouble);
    showSeat(pulse.seat);
    newsFeed.show(pulse);
  } catch (error) {
    const words = error.status === 404 || error.message === GONE ? GONE : LOST;
    if (trouble.textContent !== words) fill(trouble, el("p.notice.warning", words));
  }
  const pace = Math.max(pauseMs, "timed" in work && seat?.phase !== "closed" ? TIMED_POLL_MS : CALM_POLL_MS);
  const untilBellMs = seat?.until ? secondsUntil(seat.until) * 1000 : Infinity;
  clearTimeout(timer); // two polls may have overlapped
  timer = setTimeout(poll, Math.max(LEAST_POLL_MS, Math.min(document.hidden ? HIDDEN_POLL_MS : pace, untilBellMs)));
}

function showSeat(present) {
  const changed = present.phase !== work.phase || (seat && present.sees_results !== seat.sees_results);
  if (changed && byId("follows-phase")) return location.reload();
  if (seat && present.words !== seat.words) announce(present.words);
  seat = present;
  byId("work-words").textContent = seat.words;
  dispatchEvent(new CustomEvent("seat", { detail: seat }));
  tick();
}

function tick() {
  if (!seat) return;
  const seconds = seat.until && secondsUntil(seat.until);
  clock.textContent = seat.until ? clockFace(seconds) : "";
  clock.classList.toggle("soon", seat.is_open && seconds <= SOON_SECONDS);
  for (const cell of document.querySelectorAll("[data-until]"))
    cell.textContent = clockFace(secondsUntil(cell.dataset.until));
}

document.addEventListener("visibilitychange", () => document.hidden || poll());
setInterval(tick, 500);
poll();
if (byId("description")) renderMaths(byId("description"));
