/** "Find the way out": the hand that ended a game, as a puzzle in the same page. */

import { closeOnBack, replaceAddress } from "../../lib/back.js";
import { create, find } from "../../lib/dom.js";
import { wayOutSetup } from "../../lib/open-puzzle.js";
import { markSection } from "../../lib/sections.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { keepOwnPuzzle } from "./own-list.js";

/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * Back returns to the ending.
 * @param {Game} game
 * @param {Setup} setup
 */
function openWayOut(game, setup) {
  const [ended, address] = [game.replica, location.href];
  const section = document.querySelector(".sections [aria-current]")?.getAttribute("href");
  game.openSetup(setup, { puzzle: { source: "own" } });
  if (game.run.over) game.startOver();
  const puzzle = game.replica;
  closeOnBack(puzzle, {
    isOpen: () => game.replica === puzzle,
    close() {
      game.open(ended);
      replaceAddress(address);
      markSection(`[href="${section}"]`);
    },
  });
  replaceAddress(`${SITE_PATH}runs/${puzzle.id}/`, address);
  find("[data-board]").focus({ preventScroll: true });
}

/**
 * Adds the hand to the player's own list, and gives the button that opens it.
 * @param {Game} game
 * @param {Game["position"]} position As the hand was dealt.
 */
export function offerWayOut(game, position) {
  const setup = wayOutSetup(game.edition, position);
  keepOwnPuzzle(game.replica.summary.revision, game.edition.rules, setup);
  // Translators: Try the lost hand again, as a puzzle.
  const button = create("button", "way-out", gettext("Find the way out"));
  return Object.assign(button, { type: "button", onclick: () => openWayOut(game, setup) });
}
