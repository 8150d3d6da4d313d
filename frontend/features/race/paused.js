/** The host's pause, on a racer's game page. As a modal dialog it takes every key and touch from the game. */

import { create } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { forThisRun } from "../../play/additions.js";
import { Countdown } from "./countdown.js";
import { sendAction } from "./room-action.js";

/** The last seconds of a pause are counted aloud. */
const COUNTED_SECONDS = 3;

/**
 * @param {import("../../play/game.js").Game} game
 * @param {string} address The race's page.
 * @returns {(ms: number, isHost?: boolean) => void} Takes how long the pause still lasts, or 0.
 */
export function coverWhilePaused(game, address) {
  const cover = /** @type {HTMLDialogElement} */ (
    forThisRun(game, create("dialog", "race-pause", "", { "aria-labelledby": "race-pause" }))
  );
  const clock = create("p", "race-clock", "", { role: "timer" });
  const goOn = create("button", "primary", gettext("Resume"), { type: "button", hidden: true });
  const heading = create("h2", "", gettext("The host has paused the round."), { id: "race-pause" });
  cover.append(heading, create("p", "aside", gettext("Your clock has stopped too.")), clock, goOn);
  document.body.append(cover);
  const countdown = new Countdown(clock, (seconds) => (seconds > COUNTED_SECONDS ? "" : `${seconds || 1}`));
  let isPaused = false;
  const show = () => {
    if (isPaused && cover.isConnected && !cover.open) cover.showModal();
  };
  const end = () => {
    isPaused = false;
    cover.close();
  };
  // Escape would close it.
  cover.oncancel = (event) => event.preventDefault();
  cover.onclose = show;
  goOn.onclick = () => sendAction(address, "go-on").catch(() => location.assign(`${address}?controls`));
  return (ms, isHost = false) => {
    if (ms <= 0) return end();
    isPaused = true;
    goOn.hidden = !isHost;
    game.selection.release();
    countdown.onZero = end;
    countdown.setLeft(ms);
    show();
  };
}
