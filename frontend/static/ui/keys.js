/** Turns key presses into actions, and leaves alone those meant for something else. */

import { ACTIONS } from "./actions.js";
import { focusBoard, grid } from "./board.js";
import { closest } from "./dom.js";
import { settings } from "./settings.js";

/** @import {Game} from "./game.js" */

const BY_KEY = new Map(
  Object.values(ACTIONS).flatMap((action) => (action.keys ?? []).map((key) => [key, action])),
);

/**
 * The names that a press goes by, the most exact first.
 * @param {KeyboardEvent} event
 */
function namesOf({ key, code, shiftKey, ctrlKey, metaKey }) {
  // A layout with no Latin letters still has them printed on its keys, in their usual places.
  const letter = (/^[^\p{ASCII}]$/u.test(key) && /^Key/.test(code) ? code.slice(3) : key).toLowerCase();
  const shift = shiftKey ? "Shift+" : "";
  if (ctrlKey || metaKey) return [`Mod+${shift}${letter}`];
  if (key.length > 1) return [key];
  if (key === " ") return ["Space"];
  return settings.shortcuts ? [code, shift + letter, letter] : [];
}

/** @param {Game} game */
export function mountKeys(game) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.isComposing || !event.key) return;
    if (
      document.querySelector("dialog[open]") ||
      closest(event, "input, textarea, select, [contenteditable]")
    )
      return;
    const name = namesOf(event).find((candidate) => BY_KEY.has(candidate));
    const action = name && BY_KEY.get(name);
    if (!action) return;
    const isOnBoard = event.target === grid.element;
    const isActivation = name === "Enter" || name === "Space";
    if (isActivation && closest(event, "button, a, summary")) return;
    // With no piece held and the board unfocused, these keys still scroll the page.
    if ((isActivation || name.startsWith("Arrow")) && game.held === null && !isOnBoard) return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    if (isActivation && game.held === null) game.holdAny();
    else action.run(game, true);
    // Whoever steers by key expects Enter to place, not to press the button that they last clicked.
    if (/^(Key|Arrow)/.test(name)) focusBoard();
  });
}
