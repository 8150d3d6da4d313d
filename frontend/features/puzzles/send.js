/** Sends the puzzle on show as a link, which holds the whole setup. */

import { copyText } from "../../lib/clipboard.js";
import { puzzleAddress } from "../../lib/open-puzzle.js";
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
  const origin = document.documentElement.dataset.originForOthers || location.origin;
  const url = origin + puzzleAddress(game.replica.summary.revision, edition.rules, run.setup);
  try {
    if ("share" in navigator)
      return await navigator.share?.({ text: gettext("Can you solve this puzzle?"), url });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  if (await copyText(url, button)) return game.say(gettext("Link copied. Paste it to send this puzzle."));
  const text = gettext("The link could not be copied. Copy it from here.");
  // Translators: A noun: a web address.
  game.tell(text, url, gettext("Link"));
}
