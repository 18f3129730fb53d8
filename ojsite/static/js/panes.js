// The problem page's tabs, and the splitters between its panes.

import { byId } from "./dom.js";
import { inBrowser } from "./storage.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function showTab(chosen) {
  for (const tab of chosen.parentElement.children) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

for (const tab of document.querySelectorAll("[role=tab]")) {
  tab.onclick = () => showTab(tab);
  tab.onkeydown = (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const tabs = [...tab.parentElement.children];
    const next = tabs.at((tabs.indexOf(tab) + STEPS[event.key]) % tabs.length);
    showTab(next);
    next.focus();
  };
}

if (location.hash === "#help") showTab(byId("help-tab"));

for (const splitter of document.querySelectorAll(".splitter")) {
  const key = `split:${splitter.ariaOrientation}`;
  const move = (percent) => {
    splitter.ariaValueNow = Math.min(80, Math.max(20, percent)).toFixed(1);
    splitter.parentElement.style.setProperty("--split", `${splitter.ariaValueNow}%`);
    inBrowser.set(key, splitter.ariaValueNow);
  };
  if (Number(inBrowser.get(key))) move(Number(inBrowser.get(key)));
  splitter.onkeydown = (event) => {
    // A handler that returned false would cancel every other key, Tab too.
    if (event.key in STEPS) move(Number(splitter.ariaValueNow) + 5 * STEPS[event.key]);
  };
  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, x, y }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const box = splitter.parentElement.getBoundingClientRect();
    move(100 * (splitter.ariaOrientation === "vertical" ? (x - box.x) / box.width : (y - box.y) / box.height));
  };
}
