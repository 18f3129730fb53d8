// Requests from the problem's page. A failure is thrown with a message for the teacher.

import { gettext } from "../js/words.js";

// Signing in again in another tab changes the token, and the form must follow.
function renewToken() {
  const field = document.querySelector("#editor [name=csrfmiddlewaretoken]");
  return (field.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? field.value);
}

export async function ask(address, fields) {
  const options = { redirect: "manual" };
  if (fields) {
    options.method = "POST";
    options.headers = { "X-CSRFToken": renewToken() };
    options.body = new FormData();
    for (const [name, value] of fields) options.body.append(name, value);
  }
  const reply = await fetch(address, options).catch(() => {
    throw new Error(gettext("The site did not answer."));
  });
  if (reply.type === "opaqueredirect") {
    throw new Error(gettext("You have been signed out. Sign in again in another tab."));
  }
  if (!reply.ok) throw new Error(gettext("The site refused this ({status} {statusText}).", reply));
  return reply;
}
