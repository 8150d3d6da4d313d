/** Sound starts off. It is offered once to each player, after the first good clear, and the offer goes by itself. */

import { hasGoal } from "../../engine/rules/setup.js";
import { create, find } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { changeSettings, onSettingsChange, settings } from "../../lib/settings.js";
import { storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Game, GameEvent, Placed} from "../game.js" */

const KEY = "sound-offered";
const MOVES_ON_OFFER = 3;
/** Somebody who only ever clears one line at a time is asked too. */
const LINES_AT_LATEST = 3;

/** @param {Placed} event */
const isGoodClear = ({ moment: { lines, streak }, outcome }) =>
  lines > 1 || (lines > 0 && (streak > 1 || outcome.position.lines >= LINES_AT_LATEST));

/**
 * @param {Game} game
 * @param {() => void} focusBoard
 * @returns {(event: GameEvent) => void}
 */
export function mountSoundOffer(game, focusBoard) {
  const button = create("button", "quiet sound-offer", "", { type: "button" });
  // Translators: A small button that offers to turn the sound on. Very short.
  button.append(createIcon("sound"), gettext("Sound on?"));
  button.addEventListener("click", () => changeSettings({ sound: true }));
  let movesLeft = 0;

  function withdraw() {
    if (document.activeElement === button) focusBoard();
    button.remove();
  }

  /** Whoever has found the sound needs no offer, even after turning it off again. */
  function followSettings() {
    if (!settings.sound) return;
    if (!storage.get(KEY)) storage.set(KEY, true);
    withdraw();
  }
  followSettings();
  onSettingsChange(followSettings);

  return (event) => {
    const { type } = event;
    if (button.isConnected) {
      if (type === "opened" || game.run.over || (type === "placed" && --movesLeft === 0)) withdraw();
    } else if (type === "placed" && !event.isRemote && isGoodClear(event)) {
      // A puzzle has its own tool in that place, and a notice hides the toolbar.
      if (game.run.over || hasGoal(game.run) || !find(".notice").hidden || storage.get(KEY)) return;
      storage.set(KEY, true);
      movesLeft = MOVES_ON_OFFER;
      find(".tools [data-action=undo]").after(button);
    }
  };
}
