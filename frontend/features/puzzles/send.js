/** Sends the puzzle on show as a link, which holds the whole setup. */

import { copyText } from "../../lib/clipboard.js";
import { gettext } from "../../lib/text/gettext.js";
import { puzzleAddress } from "./puzzle-link.js";

/** @import {Game} from "../../play/game.js" */

/**
 * By the system's share sheet, or else the clipboard, or else as a link to copy by hand.
 * @param {Game} game
 * @param {HTMLElement} button
 */
export async function sendPuzzle(game, button) {
  const { edition, run, client } = game;
  if (!run.setup) return;
  const origin = document.documentElement.dataset.originForOthers || location.origin;
  const url = origin + puzzleAddress(client.replica.summary.revision, edition.rules, run.setup);
  try {
    if ("share" in navigator)
      return await navigator.share?.({ text: gettext("Can you solve this puzzle?"), url });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  if (await copyText(url, button))
    return game.emit({ type: "said", text: gettext("Link copied. Paste it to send this puzzle.") });
  const text = gettext("The link could not be copied. Copy it from here.");
  // Translators: A noun: a web address.
  game.emit({ type: "notice", notice: { kind: "onward", text, address: url, label: gettext("Link") } });
}
