/** The host's forms leave the page where it is. One that succeeds closes its dialogs; a refusal shows in it. */

import { closest, findAll } from "../../../lib/dom.js";

export function enableInPlaceForms() {
  addEventListener("htmx:afterRequest", (event) => {
    const isDone = /** @type {CustomEvent} */ (event).detail.xhr.status === 200;
    if (!isDone || !closest(event, "dialog[open]")) return;
    for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]")).reverse())
      dialog.close();
  });
  // The event does not bubble.
  addEventListener(
    "close",
    (event) => closest(event, "dialog")?.querySelector(".refusal")?.replaceChildren(),
    true,
  );
}
