// What every page does.

import { copy } from "./clipboard.js";
import { byId } from "./dom.js";
import { inBrowser } from "./storage.js";

const TROUBLE_POLL_MS = 4000;

const root = document.documentElement;
const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)").matches;
const isDark = () => ({ dark: true, light: false })[root.dataset.theme] ?? systemIsDark();

byId("theme").ariaPressed = isDark();
byId("theme").onclick = () => {
  // Going back to what the system has means following the system again.
  root.dataset.theme = isDark() !== systemIsDark() ? "auto" : isDark() ? "light" : "dark";
  inBrowser.set("theme", root.dataset.theme);
  byId("theme").ariaPressed = isDark();
};

for (const button of document.querySelectorAll("[data-copy]")) {
  button.onclick = () => copy(byId(button.dataset.copy).textContent, button);
}

// Reloading the page that shows a new token must not send its form again.
if (byId("token")) history.replaceState(null, "", location.href);

for (const banner = byId("trouble"); banner?.isConnected;) {
  await new Promise((resolve) => setTimeout(resolve, TROUBLE_POLL_MS));
  const state = await fetch(banner.dataset.source)
    .then((reply) => reply.json())
    .catch(() => null);
  if (state?.trouble === "") banner.remove();
  else if (state && state.trouble !== banner.lastChild.textContent) banner.lastChild.textContent = state.trouble;
}
