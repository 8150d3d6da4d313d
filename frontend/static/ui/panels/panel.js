/** The dialog that shows a document over the game. */

import { closest, find } from "../dom.js";
import { loadAsset, loadHtmx } from "../htmx.js";
import { enhance } from "./documents.js";

/** @import {Htmx} from "../htmx.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @param {() => void} onUnreachable
 * @returns {(address: string) => Promise<void>} Opens the document at an address.
 */
export function createPanel(dialog, onUnreachable) {
  /** @type {Promise<[Htmx, unknown]> | null} */
  let ready = null;

  dialog.addEventListener("htmx:afterSwap", (event) => {
    // A pushed part is no new document, and must not open the dialog again.
    if (closest(event, "[data-part]")) return;
    enhance(dialog);
    if (!dialog.open) dialog.showModal();
    // Whatever had the focus has just been swapped away.
    if (!dialog.contains(document.activeElement) || document.activeElement?.matches("[data-close]")) {
      find("#panel-title").focus();
    }
  });
  for (const type of ["htmx:sendError", "htmx:responseError"]) {
    dialog.addEventListener(type, () => {
      dialog.close();
      onUnreachable();
    });
  }
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || closest(event, "[data-close]")) dialog.close();
  });

  return async (address) => {
    const href = new URL("../../css/documents.css", import.meta.url).href;
    ready ??= Promise.all([loadHtmx(), loadAsset("link", { rel: "stylesheet", href })]);
    try {
      const [htmx] = await ready;
      await htmx.ajax("get", address, { source: dialog, target: dialog }).catch(() => {});
    } catch {
      ready = null;
      onUnreachable();
    }
  };
}
