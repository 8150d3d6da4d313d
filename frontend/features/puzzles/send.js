/** Sends the puzzle on show as a link, which holds the whole setup. */

import { puzzleAddress } from "../../lib/open-puzzle.js";
import { sendLink } from "../../lib/send-link.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Game} from "../../play/game.js" */

/**
 * By the system's share sheet, or else the clipboard, or else as a link to copy by hand.
 * @param {Game} game
 * @param {HTMLElement} button
 */
export async function sendPuzzle(game, button) {
  const { edition, run } = game;
  if (!run.setup) return;
  const address = puzzleAddress(game.replica.summary.revision, edition.rules, run.setup);
  const { outcome, url } = await sendLink(address, gettext("Can you solve this puzzle?"), button);
  if (outcome === "shared") return;
  if (outcome === "copied") return game.say(gettext("Link copied. Paste it to send this puzzle."));
  const text = gettext("The link could not be copied. Copy it from here.");
  // Translators: A noun: a web address.
  game.tell(text, url, gettext("Link"));
}
