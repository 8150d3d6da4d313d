/** Endless on the game page: where the player stands, and going on to the next puzzle. */

import { makePuzzle } from "../../engine/solver/ask.js";
import { replaceAddress } from "../../lib/back.js";
import { SITE_PATH, storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { randomSeed } from "../../sync/ids.js";
import { RunStore } from "../../sync/run-store.js";
import { endless, refreshEndless } from "./endless.js";

/** @import {EditionSpec} from "../../engine/rules/edition.js" */
/** @import {EndlessStart} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/** A shorter wait is over before a word about it could be read. */
const UNNOTICED_MS = 300;

/** @param {EndlessStart} shown */
export const endlessTitle = ({ level }) => gettext("Endless · level %(level)s", { level });

/** @param {EndlessStart} shown */
export function endlessText(shown) {
  const { level, first_tries: streak, best } = endless.standing;
  const values = { level, streak, best };
  return level === shown.level
    ? gettext("Level %(level)s. First tries in a row: %(streak)s. Best: %(best)s.", values)
    : gettext("Next is level %(level)s. First tries in a row: %(streak)s. Best: %(best)s.", values);
}

/**
 * The unfinished puzzle that the player is at, or else a new one at their level.
 * @param {RunStore} store
 * @param {EditionSpec} rules
 */
export async function nextEndlessPuzzle(store, rules) {
  const { level, first_tries } = endless.standing;
  const { setup } = endless.openIn(store)?.run ?? {};
  return {
    setup: setup ?? (await makePuzzle(rules, level - 1, randomSeed())).setup,
    start: { level, first_tries },
  };
}

/**
 * @param {Game} game
 * @returns {() => Promise<void>} Shows the next puzzle.
 */
export function mountEndless(game) {
  let isMaking = false;

  return async () => {
    if (isMaking) return;
    isMaking = true;
    const { replica, edition } = game;
    /** @param {string} text */
    const tell = (text) => game.replica === replica && game.say(text);
    const waiting = setTimeout(tell, UNNOTICED_MS, gettext("Making the next puzzle…"));
    try {
      await refreshEndless();
      const { setup, start } = await nextEndlessPuzzle(new RunStore(storage), edition.rules);
      if (game.replica !== replica) return;
      game.openSetup(setup, undefined, start);
      replaceAddress(`${SITE_PATH}puzzles/endless/`);
    } catch {
      tell(gettext("The next puzzle could not be made. Please try again."));
    } finally {
      clearTimeout(waiting);
      isMaking = false;
    }
  };
}
