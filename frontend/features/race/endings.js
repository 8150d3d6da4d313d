/** What a race puts into the ending. */

import { create } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { sendAction } from "./room-action.js";

/** @import {RacePlace} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @param {Game} game
 * @param {string} address The race's page.
 */
function startAgainButton(game, address) {
  const button = create("button", "", gettext("Start again"), { type: "button", id: "race-again" });
  button.onclick = async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      // The server lets a player start again only once it has the move that put them out.
      await game.untilTried();
      await sendAction(address, "again");
      location.replace(address);
    } catch {
      button.removeAttribute("aria-busy");
      game.say(gettext("The server did not answer. Check your connection, and try again."));
    }
  };
  return button;
}

/**
 * @param {Game} game
 * @param {string} address The race's page.
 * @param {boolean} isOn
 * @returns {(place?: RacePlace, hasTry?: boolean) => void} Takes the server's latest word on the player.
 */
export function supplyRaceEnding(game, address, isOn) {
  const { replica } = game;
  const label = isOn ? gettext("Watch the race") : gettext("See the results");
  const onward = create("a", "button", label, { href: address });
  const waiting = { headline: "", detail: gettext("Waiting for your place…") };
  const again = {
    primary: startAgainButton(game, address),
    secondary: create("a", "button", label, { href: address }),
    offer: { importance: 1000, element: create("p", "ending-note", gettext("Your best try counts.")) },
  };
  /** @param {RacePlace} [place] */
  function show(place, hasTry = false) {
    const ways = hasTry ? again : { primary: onward };
    const more = place?.others ? create("p", "", place.others) : undefined;
    if (game.replica === replica)
      game.supplyEnding(() => ({ ...(place ?? (isOn && waiting)), ...ways, more }));
  }
  show();
  return show;
}
