/** Loads htmx when a page first needs it; the board never does. */

import { loadFile } from "./load.js";

/** @typedef {{ajax(verb: string, path: string, context: object): Promise<void>, swap(target: Element, html: string, how: object): void, process(root: Element): void}} Htmx */

/** The page cancels some requests itself, and tells the player of those that get no answer. */
const HANDLED_FAILURES = ["htmx:sendAbort", "htmx:sendError", "htmx:afterRequest"];

/**
 * htmx calls this just before it would write an event's `error` to the console.
 * @type {(element: Element, event: string, detail: {error?: string}) => void}
 */
function logger(_element, event, detail) {
  if (HANDLED_FAILURES.includes(event)) detail.error = undefined;
}

/**
 * @param {() => void} [onTrouble] As for `loadFile`.
 * @returns {Promise<Htmx>}
 */
export async function loadHtmx(onTrouble) {
  if (!("htmx" in window)) await loadFile("vendor/htmx.min.js", onTrouble);
  return Object.assign(Reflect.get(window, "htmx"), { logger });
}
