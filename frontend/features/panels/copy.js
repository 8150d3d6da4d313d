/** Copy buttons. */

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
}
