/** What a race puts into the ending. */

import { create } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {RacePlace} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @param {Game} game
 * @param {string} address The race's page.
 * @param {boolean} isOn
 * @returns {(place?: RacePlace) => void} Takes the server's latest word on the player's place.
 */
export function supplyRaceEnding(game, address, isOn) {
  const { replica } = game;
  const label = isOn ? gettext("Watch the race") : gettext("See the results");
  const primary = create("a", "button", label, { href: address });
  const waiting = {
    // Translators: No piece fits on the board.
    headline: gettext("Out of room"),
    detail: gettext("Your place shows when your last move reaches the server."),
  };
  /** @param {RacePlace} [place] */
  const show = (place) =>
    game.replica === replica && game.supplyEnding(() => ({ ...(place ?? (isOn && waiting)), primary }));
  show();
  return show;
}
