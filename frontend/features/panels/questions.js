/** A button with `data-asks` opens the dialog of that id. `data-declines`, or a tap outside, closes it. */

import { closest, find, findAll } from "../../lib/dom.js";

/** @param {ParentNode} root */
export function enableQuestions(root) {
  for (const button of findAll("[data-asks]", root)) {
    /** @type {HTMLDialogElement} */
    const question = find(`#${button.dataset.asks}`, root);
    button.onclick = () => question.showModal();
    question.onclick = (event) => {
      if (event.target === question || closest(event, "[data-declines]")) question.close();
    };
  }
}
