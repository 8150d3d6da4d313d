/** The host's options open with the room's values as they are now, which another device may have changed. */

import { find, findAll } from "../../../lib/dom.js";

/** @param {HTMLElement} root */
export function enableOptions(root) {
  find("[data-asks=room-options]", root).addEventListener("click", () => {
    const { dataset } = find("[data-seats]", root);
    for (const field of /** @type {HTMLInputElement[]} */ (
      findAll("#room-options :is([type=number], [name=title])", root)
    )) {
      field.value = field.defaultValue = dataset[field.name] ?? "";
    }
  });
}
