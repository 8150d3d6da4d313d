/** Copy buttons. Plain http has no clipboard API, so the older way of copying a selection stands behind it. */

import { gettext } from "../../text/gettext.js";
import { find, findAll } from "../dom.js";

const CONFIRMATION_MS = 2000;

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  try {
    if (!navigator.clipboard) return document.execCommand("copy");
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** @param {ParentNode} root */
export function enableCopyButtons(root) {
  for (const button of findAll("[data-copy]", root)) {
    button.onclick = async () => {
      const isCopied = await copy(find("input, textarea", button.parentElement ?? root));
      button.textContent = isCopied ? gettext("Copied") : gettext("Selected");
      setTimeout(() => button.replaceChildren(gettext("Copy")), CONFIRMATION_MS);
    };
  }
}
