/** "Find the way out": the hand that ended a game, as a puzzle in the same page. */

import { closeOnBack, replaceAddress } from "../../lib/back.js";
import { create, find } from "../../lib/dom.js";
import { markSection } from "../../lib/sections.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Game} from "../game.js" */

/**
 * Back returns to the ending.
 * @param {Game} game
 * @param {Setup} setup
 */
function openWayOut(game, setup) {
  const { client } = game;
  const [ended, address] = [client.replica, location.href];
  const section = document.querySelector(".sections [aria-current]")?.getAttribute("href");
  game.open(() => {
    client.startSetup(setup);
    client.store.note(client.replica.id, { puzzle: { source: "own" } });
  });
  if (game.run.over) game.restart();
  const puzzle = client.replica;
  closeOnBack(puzzle, {
    isOpen: () => client.replica === puzzle,
    close() {
      game.open(() => client.show(ended));
      replaceAddress(address);
      markSection(`[href="${section}"]`);
    },
  });
  replaceAddress(`${SITE_PATH}runs/${puzzle.id}/`, address);
  find("[data-board]").focus({ preventScroll: true });
}

/**
 * @param {Game} game
 * @param {Setup} setup
 */
export function wayOutButton(game, setup) {
  // Translators: Try the lost hand again, as a puzzle.
  const button = create("button", "way-out", gettext("Find the way out"));
  return Object.assign(button, { type: "button", onclick: () => openWayOut(game, setup) });
}
