/** Who is playing in this browser. When that changes, every tab of the one before goes to the game. */

import { PLAYER, SITE_PATH, storageOf } from "../../lib/site.js";

const COOKIE_SECONDS = 400 * 24 * 60 * 60;
const shared = storageOf("");

/** @param {string} player */
function handOverTo(player) {
  const before = shared.get("playing") ?? "first";
  shared.set("playing", player);
  if (before !== player) storageOf(before).retire();
}

/**
 * It needs no network: the server reads the cookie when it is next reached.
 * @param {string} player
 */
export function switchTo(player) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  document.cookie = `blockfit_playing=${player};path=${SITE_PATH};max-age=${COOKIE_SECONDS};samesite=lax`;
  handOverTo(player);
  location.assign(SITE_PATH);
}

/** The server has the last word, except in a page that Back has brought out of the browser's cache. */
export function notePlaying() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isOutdated = visit?.type === "back_forward" && (shared.get("playing") ?? PLAYER) !== PLAYER;
  if (isOutdated) location.replace(SITE_PATH);
  else handOverTo(PLAYER);
}
