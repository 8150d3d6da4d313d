/** Turns key presses into actions, and leaves alone those meant for something else. */

import { closest } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";

/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../game.js" */
/** @import {Action} from "./actions.js" */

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

/**
 * @param {Game} game
 * @param {Board} board
 * @param {Record<string, Action>} actions
 */
export function mountKeys(game, board, actions) {
  const { selection } = game;
  const byKey = new Map(
    Object.values(actions).flatMap((action) => (action.keys ?? []).map((key) => [key, action])),
  );
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.isComposing || !event.key) return;
    if (
      document.querySelector("dialog[open]") ||
      closest(event, "input, textarea, select, [contenteditable]")
    )
      return;
    const name = namesOf(event).find((candidate) => byKey.has(candidate));
    const action = name && byKey.get(name);
    if (!action) return;
    const isOnBoard = event.target === board.element;
    const isActivation = name === "Enter" || name === "Space";
    if (isActivation && closest(event, "button, a, summary")) return;
    // With no piece held and the board unfocused, these keys still scroll the page.
    if ((isActivation || name.startsWith("Arrow")) && selection.held === null && !isOnBoard) return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    if (isActivation && selection.held === null) selection.holdAny();
    else action.run(true);
    // Whoever steers by key expects Enter to place, not to press the button that they last clicked.
    if (/^(Key|Arrow)/.test(name)) board.focus();
  });
}
