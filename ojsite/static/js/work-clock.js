// Count down by the server's time, whatever this computer's clock says.

import { gettext } from "./words.js";

let aheadMs = 0;

/** `askedAt` is when the request left, so that a slow reply never promises more time than there is. */
export const setClock = (serverNow, askedAt) => (aheadMs = Date.parse(serverNow) - askedAt);

export const secondsUntil = (moment) => Math.max(0, Math.ceil((Date.parse(moment) - Date.now() - aheadMs) / 1000));

export function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return gettext("{days} days {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
  return [hours, ...[minutes, seconds % 60].map((part) => String(part).padStart(2, "0"))].join(":");
}
