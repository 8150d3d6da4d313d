/** The controls that a puzzle adds. The toolbar's never come or go, whatever the outcome. */

import { sendLink } from "../../lib/clipboard.js";
import { create, find, setAttributes } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { puzzleAddress } from "../../lib/open-puzzle.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {PuzzleAbout} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/** @typedef {{label: string, go: string | (() => unknown)}} Choice An address makes it a link. */

export const MAP = `${SITE_PATH}puzzles/`;
const TOOL = "quiet puzzle-only";

/**
 * @param {Choice} choice
 * @param {string} className
 * @param {string} [icon]
 */
export function control({ label, go }, className, icon) {
  const isLink = typeof go === "string";
  const element = create(isLink ? "a" : "button", `button ${className}`, label);
  if (icon) element.prepend(createIcon(icon));
  return Object.assign(element, isLink ? { href: go } : { type: "button", onclick: go });
}

/**
 * A puzzle's name is no game to choose, so it is no link, and leaves its place among the controls to the outcome.
 * @param {Game} game
 */
export function drawName({ run, replica }) {
  const link = {
    href: `${SITE_PATH}games/?edition=${replica.summary.edition}`,
    "data-panel": true,
    "aria-haspopup": "dialog",
  };
  const attributes = Object.entries(link).map(([name, value]) => [name, !run.setup && value]);
  setAttributes(find(".game-name"), Object.fromEntries(attributes));
}

/**
 * Sends a link that holds the whole setup: by the share sheet, the clipboard, or else to copy by hand.
 * @param {Game} game
 * @param {HTMLElement} button
 */
async function sendPuzzle(game, button) {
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

/**
 * @param {Game} game
 * @param {() => unknown} nextEndless
 * @returns {(about: PuzzleAbout) => void} Draws them.
 */
export function mountTools(game, nextEndless) {
  const restart = control({ label: gettext("Restart"), go: () => game.startOver() }, TOOL, "restart");
  find(".tools [data-action=hint]").before(restart);

  const sending = { label: gettext("Send this puzzle"), go: () => sendPuzzle(game, find("[data-menu]")) };
  const send = control(sending, TOOL, "share");
  // The menu has closed by the time that the link is copied.
  send.addEventListener("click", () => /** @type {HTMLDialogElement} */ (find(".menu")).close(), true);
  // Translators: A small button, to the map of all puzzles.
  const map = control({ label: gettext("Map"), go: MAP }, TOOL, "games");
  // Translators: A small button, to the next puzzle.
  const skipping = gettext("Skip");
  const skipEndless = control({ label: skipping, go: nextEndless }, TOOL, "right");
  const skip = control({ label: skipping, go: MAP }, TOOL, "right");
  find(".menu .choices:last-child").prepend(map, skip, skipEndless, send);

  return ({ source, next, map: mapAddress = MAP }) => {
    const { run, isPaused } = game;
    const isIdle = run.line.length === 0 || isPaused;
    if (isIdle && document.activeElement === restart) find("[data-board]").focus({ preventScroll: true });
    setAttributes(restart, { disabled: isIdle });
    setAttributes(map, { href: mapAddress });
    // A link holds only listed pieces.
    send.hidden = !run.setup?.pieces;
    setAttributes(skip, { href: next ?? MAP, hidden: !next || run.outcome === "solved" });
    // An endless puzzle waits until it has been played out.
    skipEndless.hidden = source !== "endless" || run.outcome !== "failed";
  };
}
