/** Who is playing in this browser. When that changes, every tab of the one before goes to the game. */

import { PLAYER, SITE_PATH, storageOf } from "../../lib/site.js";
import { keptRows } from "./roster.js";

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

/** Whether the address is that of a game which only another of the browser's players holds. */
function showsAnothersGame() {
  const [, run] = location.pathname.match(/\/runs\/([\w-]+)\//) ?? [];
  const holds = (player = "") => storageOf(player).get(`held:${run}`);
  return !holds(PLAYER) && keptRows().some((row) => holds(row.dataset.handle));
}

/** The server has the last word, except where Back has led to a page of someone who was playing before. */
export function notePlaying() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isOutdated = (shared.get("playing") ?? PLAYER) !== PLAYER || showsAnothersGame();
  if (visit?.type === "back_forward" && isOutdated) location.replace(SITE_PATH);
  else handOverTo(PLAYER);
}
