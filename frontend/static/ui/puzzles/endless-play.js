/** Endless on the game page: where the player stands, and making the next puzzle. */

import { makePuzzle } from "../../coach/puzzles/ask.js";
import { randomSeed } from "../../sync/ids.js";
import { gettext } from "../../text/gettext.js";
import { replaceAddress } from "../back.js";
import { SITE_PATH } from "../site.js";
import { endlessSeed, endlessStanding, nextEndlessLevel } from "./endless.js";

/** @import {Game} from "../game.js" */

/** A shorter wait is over before a word about it could be read. */
const UNNOTICED_MS = 300;

export const endlessTitle = () =>
  gettext("Endless · level %(level)s", { level: endlessStanding().level + 1 });

export function endlessText() {
  const { level, streak, best } = endlessStanding();
  const values = { level: level + 1, streak, best };
  return gettext("Level %(level)s. First tries in a row: %(streak)s. Best: %(best)s.", values);
}

/**
 * @param {Game} game
 * @returns {() => Promise<void>} Makes a puzzle at the player's level, and shows it.
 */
export function mountEndless(game) {
  let isMaking = false;

  return async () => {
    if (isMaking) return;
    isMaking = true;
    const { client, edition } = game;
    const { replica } = client;
    /** @param {string} text */
    const tell = (text) => client.replica === replica && game.emit({ type: "said", text });
    const waiting = setTimeout(tell, UNNOTICED_MS, gettext("Making the next puzzle…"));
    try {
      const { setup } = await makePuzzle(edition.spec, nextEndlessLevel(), randomSeed());
      if (client.replica !== replica) return;
      game.open(() => client.startSetup(setup, undefined, endlessSeed()));
      replaceAddress(`${SITE_PATH}puzzles/endless/`);
    } catch {
      tell(gettext("The next puzzle could not be made. Please try again."));
    } finally {
      clearTimeout(waiting);
      isMaking = false;
    }
  };
}
