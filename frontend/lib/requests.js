/** What holds for every form and link: it is sent once, with only what was changed, and its wait shows and ends. */

import { closest } from "./dom.js";
import { AS_PLAYER } from "./player.js";
import { gettext } from "./text/gettext.js";
import { beginWait, tell } from "./toast.js";

/** Longer than the server waits for a player whose runs are being merged. */
const READ_PATIENCE_MS = 12_000;
const WRITE_PATIENCE_MS = 30_000;

/** @type {Map<EventTarget | null, () => void>} Each form in flight, with what ends its wait. */
const inFlight = new Map();
let hasSentForm = false;
let endPageWait = () => {};

export const outOfReach = () => gettext("That needs the server, which is out of reach.");
const noAnswer = () => gettext("The server did not answer. Check your connection, and try again.");

/**
 * The text fields that are as the server sent them. It may know better by now.
 * @param {EventTarget | null} form
 */
const untouchedFields = (form) =>
  (form instanceof HTMLFormElement ? /** @type {HTMLInputElement[]} */ ([...form.elements]) : [])
    .filter((field) => /^text/.test(field.type) && !field.required && field.value === field.defaultValue)
    .filter((field) => !("unsaved" in field.dataset)) // It came back with a refusal, so is still a change.
    .map((field) => field.name);

/**
 * @param {HTMLElement} sender
 * @param {number} patienceMs
 * @param {() => void} abort
 */
function follow(sender, patienceMs, abort) {
  const endWait = beginWait(patienceMs, () => {
    abort();
    end();
    tell(noAnswer());
  });
  function end() {
    endWait();
    inFlight.delete(sender);
    sender.removeAttribute("aria-busy");
  }
  inFlight.set(sender, end);
  sender.setAttribute("aria-busy", "true");
  return end;
}

/** @type {(sender: HTMLElement, patienceMs: number) => void} */
function followPageLoad(sender, patienceMs) {
  endPageWait();
  endPageWait = follow(sender, patienceMs, () => window.stop());
}

addEventListener(
  "submit",
  (event) => {
    if (!inFlight.has(event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement) || form.method === "dialog") return;
  hasSentForm = true;
  followPageLoad(form, WRITE_PATIENCE_MS);
});
addEventListener("click", (event) => {
  const link = closest(event, "a[href]:not([download], [target])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || opensElsewhere) return;
  const isWithinPage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
  if (!isWithinPage) followPageLoad(link, WRITE_PATIENCE_MS);
});
addEventListener("pagehide", () => endPageWait());
// Back may bring the page out of memory, as it was before its form changed things.
addEventListener("pageshow", ({ persisted }) => persisted && hasSentForm && location.reload());

addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  for (const name of untouchedFields(event.target)) formData.delete(name);
});
addEventListener("htmx:configRequest", (event) => {
  const { formData, headers } = /** @type {CustomEvent} */ (event).detail;
  Object.assign(headers, AS_PLAYER);
  for (const name of untouchedFields(event.target)) formData.delete(name);
});

addEventListener("htmx:beforeSend", (event) => {
  /** @type {{xhr: XMLHttpRequest, elt: HTMLElement, requestConfig: {verb: string}}} */
  const { xhr, elt, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  // The wait for a panel to open began before any of this had loaded.
  if (elt instanceof HTMLDialogElement) return;
  const end = follow(elt, requestConfig.verb === "get" ? READ_PATIENCE_MS : WRITE_PATIENCE_MS, () =>
    xhr.abort(),
  );
  xhr.addEventListener("loadend", end);
});
for (const type of ["htmx:sendError", "htmx:responseError"]) {
  // What was typed stays, to be sent again.
  addEventListener(type, (event) => closest(event, "dialog:not([open])") || tell(outOfReach()));
}
