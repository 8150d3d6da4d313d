/** Puts a hint's words in the message line, which is `[data-hint]` for as long as they are there. */

import { afterPaint } from "../lib/after-paint.js";
import { create, find, setAttributes } from "../lib/dom.js";

/** @import {Game} from "./game.js" */

/** The events after which the board and tray may show something else. */
export const POSITION_CHANGES = ["opened", "placed", "undone", "restarted", "replaced"];

/** The events that put something else in the message line. */
const ENDS_HINT = ["said", "refused", ...POSITION_CHANGES];

/**
 * @param {Game} game
 * @param {() => void} [onGone] Called when the words have gone.
 * @returns {(text: string, spoken?: string) => void} `spoken` follows the text for screen readers only.
 */
export function mountHintWords(game, onGone) {
  const element = find(".message span");
  let shown = "";

  game.on(({ type }) => {
    if (!shown) return;
    if (ENDS_HINT.includes(type)) {
      shown = "";
      onGone?.();
    }
    // A warning about saving takes the line for as long as it holds.
    setAttributes(element, { "data-hint": shown !== "" && element.textContent === shown });
  });

  return (text, spoken = "") => {
    game.say(text);
    shown = text;
    setAttributes(element, { "data-hint": element.textContent === text });
    if (spoken) afterPaint(() => find("#announcer").append(create("p", "", spoken)));
  };
}
