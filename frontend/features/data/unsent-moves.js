/** Lets what the server makes from a player's games wait until it has them all. Every page is sending them already. */

import { findAll } from "../../lib/dom.js";
import { storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { tell } from "../../lib/toast.js";

const POLL_MS = 100;
/** Longer than a sender waits between tries at a server that was down. */
const STALLED_MS = 10_000;

const countUnsent = () => storage.keys("move:").length;

export const hasUnsentMoves = () =>
  countUnsent() > 0 ||
  document.querySelector('[data-is-sending], [data-save]:not([data-save="saved"])') !== null;

/** @returns {Promise<boolean>} False if they have stopped going, as when the server refuses them. */
export async function untilMovesAreSent() {
  let [count, stalledMs] = [countUnsent(), 0];
  while (hasUnsentMoves()) {
    if (stalledMs >= STALLED_MS) return false;
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    const left = countUnsent();
    [count, stalledMs] = [left, left < count ? 0 : stalledMs + POLL_MS];
  }
  return true;
}

/**
 * A form with `data-after-moves` takes this browser's copy away, so it waits until the server has it all.
 * @param {HTMLElement} root
 */
export function sendFormsAfterMoves(root) {
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("form[data-after-moves]", root))) {
    form.onsubmit = async (event) => {
      if (!hasUnsentMoves()) return;
      event.preventDefault();
      form.closest("dialog")?.close();
      tell(gettext("Saving your latest moves first…"));
      if (await untilMovesAreSent()) form.submit();
      else tell(gettext("Some of your moves are not saved yet. Try again when they are."));
    };
  }
}
