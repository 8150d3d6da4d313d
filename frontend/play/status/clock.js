/** Active time: from the first piece held, and not while paused, hidden, ended or behind a dialog. */

import { find, setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/text/words.js";

/** @import {Game} from "../game.js" */

/** A longer gap between ticks means that the device slept. */
const LONGEST_TICK_MS = 5000;
const LONGEST_RUN_MS = 2 ** 31 - 1;

/** @param {Game} game */
export function mountClock(game) {
  const element = find(".clock");
  let { replica } = game;
  let [hasBegun, isRunning, tickedAt] = [false, false, 0];

  function tick() {
    const now = performance.now();
    if (isRunning)
      replica.ms = Math.min(LONGEST_RUN_MS, replica.ms + Math.min(now - tickedAt, LONGEST_TICK_MS));
    tickedAt = now;
    hasBegun &&= replica === game.replica;
    replica = game.replica;
    hasBegun ||= game.selection.held !== null || replica.ms > 0 || game.run.started;
    const wasRunning = isRunning;
    const isInView = !document.hidden && !document.querySelector("dialog[open]");
    isRunning = hasBegun && isInView && !game.isPaused && !game.run.over;
    if (wasRunning && !isRunning) game.saveTime();
    setText(element, clockTime(replica.ms));
  }

  game.on(tick);
  setInterval(tick, 250);
  document.addEventListener("visibilitychange", tick);
  new MutationObserver(tick).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  addEventListener("pagehide", () => {
    tick();
    game.saveTime();
  });
}
