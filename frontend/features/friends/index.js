/** The form that starts a race. Hosting it offers a room's numbers, in place of those not yet changed. */

import { findAll } from "../../lib/dom.js";

/** @param {ParentNode} root */
export function enableLiveForm(root) {
  for (const hosted of /** @type {HTMLInputElement[]} */ (findAll(".live-form [name=hosted]", root))) {
    const options = /** @type {HTMLDetailsElement} */ (hosted.closest("details"));
    const numbers = /** @type {HTMLInputElement[]} */ (findAll("[data-quick]", options));
    hosted.onchange = () => {
      const [before, after] = hosted.checked ? ["quick", "hosted"] : ["hosted", "quick"];
      for (const field of numbers)
        if (field.value === field.dataset[before]) field.value = field.dataset[after] ?? "";
    };
    // A browser cannot point at a field that is folded away.
    for (const field of numbers) field.oninvalid = () => options.toggleAttribute("open", true);
  }
}
