// Reload a case's page when the step that is under way has ended, unless that would lose what has been typed.

import { byId } from "./dom.js";
import { gettext } from "./words.js";

const POLL_MS = 1500;

let typed = false;
byId("case").addEventListener("input", (event) => (typed ||= event.target.matches("textarea")));

for (let waiting = true; waiting;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const page = await fetch(location.pathname)
    .then((reply) => reply.text())
    .catch(() => null);
  if (page) waiting = new DOMParser().parseFromString(page, "text/html").querySelector("#case[data-waiting]");
}
if (typed) byId("case").querySelector("[role=status]").textContent = gettext("The step has ended. Reload to see its result.");
else location.replace(location.pathname);
