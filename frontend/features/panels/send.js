/** Buttons that hand a link to the system's share sheet. Where there is none they stay hidden, and Copy serves. */

import { findAll } from "../../lib/dom.js";

/** @param {ParentNode} root */
export function enableSendButtons(root) {
  for (const button of findAll("[data-send]", root)) {
    const { send: url, text } = button.dataset;
    button.hidden = !("share" in navigator);
    // Closing the sheet rejects.
    button.onclick = () => navigator.share?.({ text, url }).catch(() => {});
  }
}
