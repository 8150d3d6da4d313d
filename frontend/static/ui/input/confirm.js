/** Asks before a run under way is left or restarted. The safe answer has the focus. */

import { closest, find } from "../dom.js";

/** @import {Game} from "../game.js" */

/**
 * @param {Game} game
 * @param {boolean} isNeeded
 * @param {"new" | "restart"} question
 * @param {() => void} proceed
 */
export function confirmFirst(game, isNeeded, question, proceed) {
  if (!isNeeded) return proceed();
  // Otherwise the piece would land behind the question.
  if (game.isDragging) game.release();
  /** @type {HTMLDialogElement} */
  const dialog = find(`#confirm-${question}`);
  let isFreshPress = false;
  dialog.onkeydown = (event) => {
    isFreshPress = !event.repeat;
    if (event.repeat && event.key !== "Tab") event.preventDefault();
  };
  // Space presses a button as it comes up, even if it went down before the dialog opened.
  dialog.onkeyup = (event) => void (isFreshPress || event.preventDefault());
  dialog.onclick = (event) => {
    const button = closest(event, "button");
    if (button || event.target === dialog) dialog.close();
    if (button?.matches(".primary")) proceed();
  };
  dialog.showModal();
}
