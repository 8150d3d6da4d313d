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
  const waiting = { headline: "", detail: gettext("Waiting for your place…") };
  /** @param {RacePlace} [place] */
  function show(place) {
    const more = place?.others ? create("p", "", place.others) : undefined;
    if (game.replica === replica)
      game.supplyEnding(() => ({ ...(place ?? (isOn && waiting)), primary, more }));
  }
  show();
  return show;
}
