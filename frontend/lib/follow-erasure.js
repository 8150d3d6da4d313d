/** No page goes on showing a player whom this browser no longer is. */

import { timeoutSignal } from "../sync/timeout.js";

/** @import {SafeStorage} from "../sync/storage.js" */

const PATIENCE_MS = 3000;
const ASK_EVERY_MS = 30_000;

/**
 * @param {SafeStorage} storage
 * @param {string} site The path that the game is served under.
 * @param {Record<string, string>} headers They name this page's player.
 */
export function followErasure(storage, site, headers) {
  const erasing = `${site}data/afresh/`;
  if (location.pathname === erasing) return;
  const { style, dataset } = document.documentElement;
  const was = () => storage.get("device") ?? "";
  const hasNewCookie = dataset.device && was() && was() !== dataset.device;
  // A run's own address was the old player's.
  const onward = () =>
    location.pathname.startsWith(`${site}runs/`) ? site : location.pathname + location.search;
  let isLeaving = false;

  /** @param {string} address */
  function leaveFor(address) {
    style.visibility = "hidden";
    if (!isLeaving) location.replace(address);
    isLeaving = true;
  }
  const startOver = () => leaveFor(`${erasing}?${new URLSearchParams({ was: was(), next: onward() })}`);
  const look = () => storage.isStale && leaveFor(storage.isRetired ? site : onward());
  async function ask() {
    const state = await fetch(`${erasing}state/?was=${was()}`, {
      headers,
      signal: timeoutSignal(PATIENCE_MS),
    })
      .then((response) => response.json())
      .catch(() => ({}));
    if (state.revoked) startOver();
  }
  async function askUnseen() {
    style.visibility = "hidden";
    await ask();
    if (!isLeaving) style.visibility = "";
  }

  storage.onClosed = startOver;
  addEventListener("storage", look);
  // A tab that was frozen, or kept for the Back button, has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => {
    isLeaving &&= !persisted;
    look();
    if (persisted) askUnseen();
  });
  if (hasNewCookie) askUnseen();

  function check() {
    look();
    if (!document.hidden) ask();
  }
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  setInterval(check, ASK_EVERY_MS);
}
