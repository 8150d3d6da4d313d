/** The dialog that shows a document over the game. */

import { closest, find, findAll } from "../../lib/dom.js";
import { loadHtmx } from "../../lib/htmx.js";
import { loadFile } from "../../lib/load.js";
import { enhance } from "./documents.js";

/** @import {Htmx} from "../../lib/htmx.js" */

/** @param {string} address */
const pathOf = (address) => new URL(address, location.href).pathname;

/**
 * @param {HTMLDialogElement} dialog
 * @returns {(address: string, signal: AbortSignal, onTrouble: () => void) => Promise<void>}
 *   Opens the document at an address, or rejects.
 */
export function createPanel(dialog) {
  /** @type {Htmx | undefined} */
  let htmx;
  let request = new XMLHttpRequest();
  let shownAddress = "";
  /** @type {string[]} The documents that led to the one on show, for its Back button. */
  let trail = [];
  /** Whether moves have reached the server since the latest request was sent. */
  let isBehind = false;
  /** @type {XMLHttpRequest | undefined} No other answer opens the dialog, which may have been closed meanwhile. */
  let opening;

  /** Fetches the document again, unless another is on its way, and keeps the reader's place in it. */
  async function catchUp() {
    const isLoading = request.readyState !== request.DONE;
    if (!htmx || !isBehind || isLoading || !dialog.open || !dialog.querySelector("[data-shows-moves]"))
      return;
    const { scrollTop } = find(".panel-body", dialog);
    const focused = document.activeElement?.getAttribute("href");
    const answered = htmx.ajax("get", shownAddress, { source: dialog, target: dialog });
    const own = request;
    const abort = () => own.abort();
    dialog.addEventListener("close", abort);
    await answered.catch(() => {});
    dialog.removeEventListener("close", abort);
    if (own !== request || own.status !== 200) return;
    findAll("a", dialog)
      .find((link) => link.getAttribute("href") === focused)
      ?.focus();
    find(".panel-body", dialog).scrollTop = scrollTop;
  }

  document.addEventListener("blockfit:moves-saved", () => {
    isBehind = true;
    catchUp();
  });

  dialog.addEventListener("htmx:afterSwap", (event) => {
    // A pushed part is no new document.
    if (closest(event, "[data-part]")) return;
    const { requestConfig, xhr, pathInfo } = /** @type {CustomEvent} */ (event).detail;
    if (xhr === opening && !dialog.open) dialog.showModal();
    const left = shownAddress;
    // The offline copy answers from another address than was asked for.
    shownAddress = requestConfig.verb === "get" ? pathInfo.finalRequestPath : xhr.responseURL;
    if (requestConfig.elt.matches("a") && pathOf(left) !== pathOf(shownAddress)) trail.push(left);
    const revisited = trail.map(pathOf).indexOf(pathOf(shownAddress));
    if (revisited >= 0) trail = trail.slice(0, revisited);
    find("[data-back]", dialog).hidden = trail.length === 0;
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
    isBehind = false;
    request.addEventListener("loadend", catchUp);
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || closest(event, "[data-close]")) dialog.close();
    const before = closest(event, "[data-back]") && trail.at(-1);
    if (before) htmx?.ajax("get", before, { source: dialog, target: dialog }).catch(() => {});
  });

  return async (address, signal, onTrouble) => {
    [htmx] = await Promise.all([loadHtmx(onTrouble), loadFile("features/panels/documents.css", onTrouble)]);
    signal.throwIfAborted();
    trail = [];
    const answered = htmx.ajax("get", address, { source: dialog, target: dialog });
    const own = request;
    opening = own;
    signal.addEventListener("abort", () => own.abort());
    await answered;
    if (!dialog.open) throw new Error(`${address} gave no panel`);
  };
}
