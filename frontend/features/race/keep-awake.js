/** A screen that nobody touches would go dark while its player waits. Plain http has no such lock. */

let isWanted = false;
/** @type {Promise<{release(): Promise<void>} | undefined> | undefined} */
let held;

/** The browser lets go of the lock whenever the page is hidden. */
function renew() {
  held?.then((lock) => lock?.release?.()).catch(() => {});
  held =
    isWanted && !document.hidden ? navigator.wakeLock?.request?.("screen").catch(() => undefined) : undefined;
}

document.addEventListener("visibilitychange", renew);

/** @param {boolean} isNeeded */
export function keepAwake(isNeeded) {
  if (isNeeded === isWanted) return;
  isWanted = isNeeded;
  renew();
}
