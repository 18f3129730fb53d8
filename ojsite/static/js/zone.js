// Offers the browser's time zone to a user who has chosen none.

import { byId } from "./dom.js";
import { gettext } from "./words.js";

const HALF_A_YEAR_MS = 182 * 24 * 3600 * 1000;
// Chromium gives these former names, and many servers know only the present ones.
const RENAMED = {
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
  "Europe/Kiev": "Europe/Kyiv",
};

const offer = byId("zone-offer");
const { siteZone, api, settings } = offer.dataset;
const told = Intl.DateTimeFormat().resolvedOptions().timeZone;
const zone = RENAMED[told] ?? told;

const differs = (moment) => moment.toLocaleString("en") !== moment.toLocaleString("en", { timeZone: siteZone });

async function choose(name) {
  const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const reply = await fetch(api, {
    method: "PATCH",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify({ time_zone: name }),
  });
  if (!reply.ok) location.assign(settings);
  else if (name === siteZone) offer.remove();
  else location.reload();
}

offer.hidden = ![new Date(), new Date(Date.now() + HALF_A_YEAR_MS)].some(differs);
byId("take-zone").textContent = gettext("Use {zone}", { zone });
byId("take-zone").onclick = () => choose(zone);
byId("keep-zone").onclick = () => choose(siteZone);
