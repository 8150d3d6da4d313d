/** Buttons that copy a link, or hand it to the system's share sheet. */

import { copyField } from "../../lib/clipboard.js";
import { find, findAll } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";

const CONFIRMATION_MS = 2000;

/** @param {ParentNode} root */
export function enableCopyButtons(root) {
  for (const button of findAll("[data-copy]", root)) {
    button.onclick = async () => {
      const isCopied = await copyField(find("input, textarea", button.parentElement ?? root));
      // Translators: What became of the text, which is only selected where it cannot be copied.
      button.textContent = isCopied ? gettext("Copied") : gettext("Selected");
      // Translators: A verb, on a button.
      setTimeout(() => button.replaceChildren(gettext("Copy")), CONFIRMATION_MS);
    };
  }
  // Where there is no share sheet these stay hidden, and Copy serves.
  for (const button of findAll("[data-send]", root)) {
    const { send: url, text } = button.dataset;
    button.hidden = !("share" in navigator);
    // Closing the sheet rejects.
    button.onclick = () => navigator.share?.({ text, url }).catch(() => {});
  }
}
