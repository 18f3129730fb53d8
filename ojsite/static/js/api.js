// Call the REST API with the session's cookie, and follow its jobs.

import { el } from "./dom.js";
import { gettext, woven } from "./words.js";

const ROOT = "/api/v1/";
const RETRY_MS = 3000;

class Refusal extends Error {
  constructor(message, status, { waitSeconds, errors } = {}) {
    super(message);
    Object.assign(this, { status, waitSeconds, errors });
  }
}

/** GET, or POST where there is a body. `options` may then hold another `method`, further `headers` and a `signal`. */
export async function call(path, body, options = {}, mayRenew = true) {
  // Read each time, because signing in again in another tab changes it.
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf, ...options.headers };
  const reply = await reach(ROOT + path, body && { method: "POST", ...options, headers, body: JSON.stringify(body) });
  const content = await reply.json().catch(() => null);
  if (reply.ok && (content || reply.status === 204)) return content;
  if (reply.status === 403 && content?.detail?.startsWith("CSRF Failed: CSRF")) {
    if (!mayRenew) throw new Refusal(content.detail, 401);
    await reach("/", { signal: options.signal }); // any page sets the cookie anew
    return call(path, body, options, false);
  }
  const message =
    content?.detail ?? gettext("The site answered with status {status}. Try again.", { status: reply.status });
  const waitSeconds = Number(reply.headers.get("Retry-After"));
  throw new Refusal(message, reply.status, { waitSeconds, errors: content?.errors });
}

const reach = (address, options) =>
  fetch(address, options).catch(() => {
    throw new Refusal(gettext("The site cannot be reached. What you typed is still here: try again in a moment."), 0);
  });

export function refusalNotice(error) {
  const here = encodeURIComponent(location.pathname + location.search);
  const signIn = el("a", { href: `/accounts/login/?next=${here}` }, gettext("Sign in again"));
  const words =
    error.status === 401
      ? woven(gettext("You are signed out. {signIn}, and your draft will be here."), { signIn })
      : error.message;
  return el("p.notice.error", { role: "alert" }, words);
}

/**
 * Give `show` each state of a job until it is done, or until `signal` aborts. `kind` is such as "submission".
 * `trouble` is an element for news of the connection.
 */
export function follow(kind, job, { show, trouble, signal }) {
  if (signal?.aborted) return;
  show(job);
  if (job.status === "done") return;
  const path = `${kind}s/${job.id}/`;
  let stream, lastId;
  signal?.addEventListener("abort", () => stream.close());

  function open() {
    if (signal?.aborted) return;
    const after = lastId ? `?last_event_id=${encodeURIComponent(lastId)}` : "";
    stream = new EventSource(`${ROOT}${path}events/${after}`);
    for (const name of [kind, "step"]) stream.addEventListener(name, (event) => (lastId = event.lastEventId));
    stream.addEventListener(kind, (event) => show((job = JSON.parse(event.data))));
    stream.addEventListener("end", () => {
      stream.close();
      if (job.status !== "done")
        trouble.replaceChildren(refusalNotice(new Error(gettext("This is no longer available."))));
    });
    stream.onopen = () => trouble.replaceChildren();
    stream.onerror = () => {
      stream.close();
      if (job.status !== "done") resume();
    };
  }

  // A stream does not tell why it failed; a plain request does.
  async function resume() {
    if (signal?.aborted) return;
    let present;
    try {
      present = await call(path);
    } catch (error) {
      if ([401, 403, 404].includes(error.status)) return trouble.replaceChildren(refusalNotice(error));
      if (!trouble.firstChild)
        trouble.append(el("p.notice.warning", { role: "alert" }, gettext("The connection is lost. Trying again…")));
      return setTimeout(resume, RETRY_MS);
    }
    if (signal?.aborted) return;
    trouble.replaceChildren();
    // Shown too, so that a page behind a proxy that lets no stream through still sees progress.
    show((job = present));
    if (job.status !== "done") setTimeout(open, RETRY_MS);
  }

  open();
}
