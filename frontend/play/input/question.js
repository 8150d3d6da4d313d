/** The dialog of a question. The safe answer has the focus. It loads once a game has begun. */

import { closest, create, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} choices The first gets the focus.
 * @returns {HTMLDialogElement} Open already. It leaves the page when it closes.
 */
function showQuestion(title, text, choices) {
  const dialog = document.createElement("dialog");
  const [body, row] = [create("div", "question"), create("div", "choices")];
  const heading = create("h2", "", title, { id: "question-title" });
  const words = create("p", "", text, { id: "question-text" });
  // One that has only just closed still has the ids.
  document.querySelector("#question")?.remove();
  setAttributes(dialog, { id: "question", "aria-labelledby": heading.id, "aria-describedby": words.id });
  row.append(...choices);
  body.append(heading, words, row);
  dialog.append(body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * @param {import("../types.js").Question} question
 * @param {() => unknown} proceed
 */
export function ask([title, cost, answer], proceed) {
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
