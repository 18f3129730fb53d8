// Get a submission to the site exactly once. It keeps its key until the site has answered, so it can be sent again.

import { call, refusalNotice } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { page } from "./page-data.js";
import { inTab } from "./storage.js";
import { gettext } from "./words.js";

const STORED = `unanswered:${page.user}:${page.problem}:${page.sittingSince ?? ""}`;
const ANSWER_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;
// Sent unasked any later, an old program could take the place of a newer one as the last that counts.
const TRYING_MS = 10 * 60_000;

let unanswered = JSON.parse(inTab.get(STORED));
let timer;
let tries = 0; // only the latest try may act on its answer
let isTrying = false;

// The site drops a request whose sender has left, and no other page would send it again.
addEventListener("beforeunload", (event) => isTrying && event.preventDefault());

function keep(letter) {
  unanswered = letter;
  inTab.set(STORED, letter && JSON.stringify(letter));
}

function say(...words) {
  const notice = el("p.notice.warning", words);
  if (notice.textContent !== byId("delivery").textContent) fill(byId("delivery"), words.length && notice);
}

// `crypto.randomUUID` is missing on a site without TLS.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");

/** Resolves after the first try. Then or later, `received` gets the submission, or `refused` a notice. */
export function deliver(body, outcomes) {
  const isRepeat = JSON.stringify(body) === JSON.stringify(unanswered?.body);
  keep({ key: isRepeat ? unanswered.key : newKey(), body, until: Date.now() + TRYING_MS });
  return send(outcomes, isRepeat);
}

/** Go on with what a reload or a new sign-in interrupted. */
export function resumeDelivery(outcomes, pauseMs) {
  if (!unanswered) return;
  isTrying = Date.now() < unanswered.until;
  if (isTrying) return send(outcomes, true, pauseMs);
  const again = el(
    "button.link",
    { onclick: () => deliver(unanswered.body, outcomes) },
    gettext("Send that program again"),
  );
  say(
    gettext("The site never confirmed your last submission. Sending it again cannot make it count twice."),
    " ",
    again,
  );
}

/** `inDoubt` says that an earlier try may have arrived. */
async function send(outcomes, inDoubt, pauseMs = 500) {
  clearTimeout(timer);
  isTrying = true;
  const [own, { key, body }] = [++tries, unanswered];
  // In a computer room, the next student may sign in while this page is still trying.
  const headers = { "Idempotency-Key": `"${key}"`, "Assay-User": encodeURIComponent(page.user) };
  const options = { headers, signal: AbortSignal.timeout(ANSWER_MS) };
  const [job, error] = await call("submissions/", body, options).then(
    (job) => [job],
    (error) => [null, error],
  );
  if (own !== tries) return;
  isTrying = false;
  if (job) {
    keep(null);
    say();
    return outcomes.received(job);
  }
  const { status } = error;
  if (status === 401 && inDoubt) {
    say(
      gettext(
        "Your submission is not confirmed yet. It is sent again when you have signed in, and cannot count twice.",
      ),
    );
    return outcomes.refused(refusalNotice(error));
  }
  // A rate limit may turn a request away before the site has looked for its key.
  if (status >= 400 && status < 500 && status !== 408 && !(status === 429 && inDoubt)) {
    keep(null);
    say();
    const notice = refusalNotice(error);
    notice.prepend(el("strong", gettext("Your program was not submitted.")), " ");
    return outcomes.refused(notice);
  }
  const cause = [429, 503].includes(status) ? error.message : gettext("The site cannot be reached.");
  say(
    el("strong", gettext("Your submission is not confirmed yet.")),
    " ",
    gettext("This page keeps sending it, so leave it open."),
    " ",
    cause,
  );
  isTrying = true;
  // By chance, so that a whole class does not come back in the same instant.
  const next = () => resumeDelivery(outcomes, Math.min(2 * pauseMs, LONGEST_PAUSE_MS));
  timer = setTimeout(next, pauseMs * (0.5 + Math.random() / 2));
}
