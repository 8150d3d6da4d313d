/** Friends, as a page or a panel. */

import { findAll } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";

/** @param {ParentNode} root */
export function enableFriends(root) {
  enableLiveForm(root);
  for (const live of findAll("[data-friends-feed]", root)) {
    document.dispatchEvent(new Event("blockfit:news-seen"));
    loadModule(() => import("./live.js")).then(({ followFriends }) => followFriends(live));
  }
}

/**
 * Hosting a race offers a room's numbers, in place of those not yet changed.
 * @param {ParentNode} root
 */
function enableLiveForm(root) {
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
