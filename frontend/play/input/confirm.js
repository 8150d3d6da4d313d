/** Asks before an action that costs something, and names the cost. The safe answer has the focus. */

import { closest, create, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Game} from "../game.js" */
/** @typedef {"new" | "restart" | "undo" | "hint"} Costly */

/**
 * @param {Game} game
 * @param {Costly} action
 * @param {boolean} isByKey
 * @returns {[title: string, cost: string, answer: string] | false} False if there is nothing to ask.
 */
function questionFor({ run, client, extras }, action, isByKey) {
  // A puzzle is a few moves long, and waits where it was left.
  if (run.setup) return false;
  const { isPostable } = client.replica;
  const isUnderWay = run.line.length > 0 && !run.over;
  const unposted = gettext("This is your first try at the daily game. Its score could no longer be posted.");
  switch (action) {
    case "undo":
      return isPostable && [gettext("Undo this move?"), unposted, gettext("Undo")];
    case "hint":
      return isPostable && [gettext("Take a hint?"), unposted, gettext("Hint")];
    case "restart": {
      const kept = gettext(
        "You start with the same pieces on an empty board, as practice. This game stays in History.",
      );
      // R is next to F, so the key asks even at an ending.
      return (
        (isUnderWay || isByKey || isPostable) && [
          gettext("Restart this game?"),
          isPostable ? unposted : kept,
          gettext("Restart"),
        ]
      );
    }
    case "new": {
      const racing = gettext("The race goes on without you, and its clock does not stop.");
      if (extras?.race) return [gettext("Leave the race?"), racing, gettext("New game")];
      const kept = gettext("This game stays in History, where you can pick it up again.");
      return isUnderWay && [gettext("Start a new game?"), kept, gettext("New game")];
    }
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} choices The first gets the focus.
 * @returns {HTMLDialogElement} Open already. It leaves the page when it closes.
 */
function showQuestion(title, text, choices) {
  const dialog = document.createElement("dialog");
  const [body, row] = [create("div", "question"), create("div", "choices")];
  const [heading, words] = [create("h2", "", title), create("p", "", text)];
  // One that has only just closed still has the ids.
  document.querySelector("#question")?.remove();
  [dialog.id, heading.id, words.id] = ["question", "question-title", "question-text"];
  setAttributes(dialog, { "aria-labelledby": heading.id, "aria-describedby": words.id });
  row.append(...choices);
  body.append(heading, words, row);
  dialog.append(body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * @param {Game} game
 * @param {Costly} action
 * @param {() => unknown} proceed
 */
export function confirmFirst(game, action, proceed, isByKey = false) {
  const question = questionFor(game, action, isByKey);
  if (!question) return proceed();
  // Otherwise the piece would land behind the question.
  if (game.isDragging) game.release();
  const [title, cost, answer] = question;
  const [stay, go] = [create("button", "", gettext("Keep playing")), create("button", "primary", answer)];
  const dialog = showQuestion(title, cost, [stay, go]);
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
    if (button === go) proceed();
  };
}
