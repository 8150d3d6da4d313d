/** The dialog that shows a document over the game. */

import { closest, find } from "../dom.js";
import { loadAsset, loadHtmx } from "../htmx.js";
import { enhance } from "./documents.js";

/** @import {Htmx} from "../htmx.js" */

/**
 * @param {HTMLDialogElement} dialog
 * @returns {(address: string, signal: AbortSignal) => Promise<void>} Opens the document at an address, or rejects.
 */
export function createPanel(dialog) {
  /** @type {Promise<[Htmx, unknown]> | null} */
  let ready = null;
  let request = new XMLHttpRequest();

  dialog.addEventListener("htmx:afterSwap", (event) => {
    // A pushed part is no new document.
    if (closest(event, "[data-part]")) return;
    if (/** @type {CustomEvent} */ (event).detail.requestConfig.elt === dialog && !dialog.open)
      dialog.showModal();
    enhance(dialog);
    // Whatever had the focus has just been swapped away.
    if (
      dialog.open &&
      (!dialog.contains(document.activeElement) || document.activeElement?.matches("[data-close]"))
    ) {
      find("#panel-title").focus();
    }
  });
  dialog.addEventListener("htmx:beforeSend", (event) => {
    request = /** @type {CustomEvent} */ (event).detail.xhr;
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || closest(event, "[data-close]")) dialog.close();
  });

  return async (address, signal) => {
    const href = new URL("../../css/documents.css", import.meta.url).href;
    ready ??= Promise.all([loadHtmx(), loadAsset("link", { rel: "stylesheet", href })]);
    const [htmx] = await ready.catch((error) => {
      ready = null;
      throw error;
    });
    signal.throwIfAborted();
    const answered = htmx.ajax("get", address, { source: dialog, target: dialog });
    const own = request;
    signal.addEventListener("abort", () => own.abort());
    await answered;
    if (!dialog.open) throw new Error(`${address} gave no panel`);
  };
}
