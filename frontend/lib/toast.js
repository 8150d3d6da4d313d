/** A line of text that any screen can show, for a wait or for news. */

import { create, findAll } from "./dom.js";
import { gettext } from "./text/gettext.js";

const READING_MS = 7000;
/** A shorter wait is over before it could be read. */
const UNNOTICED_MS = 400;

/** @type {HTMLElement | undefined} */
let shown;

/**
 * @param {string} text
 * @param {"news" | "wait"} kind
 */
function show(text, kind) {
  shown?.remove();
  const toast = create("p", "toast", "", { role: "status", "data-toast": kind });
  // Whatever is outside a modal dialog is both covered and unheard.
  const dialog = findAll("dialog[open]").at(-1);
  const message = !dialog && document.querySelector(".game:not([hidden]) > .message");
  if (message) {
    message.before(toast);
    toast.scrollIntoView({ block: "nearest" });
  } else (dialog ?? document.body).append(toast);
  // A screen reader speaks only a change to a region that is there already.
  setTimeout(() => toast.append(text), 50);
  shown = toast;
  return toast;
}

/** @param {string} text */
export function tell(text) {
  const toast = show(text, "news");
  setTimeout(() => toast.remove(), READING_MS);
}

/**
 * Shows a wait for the server, and gives it an end.
 * @param {number} patienceMs
 * @param {() => void} giveUp
 * @returns {() => void} Ends the wait.
 */
export function beginWait(patienceMs, giveUp) {
  /** @type {HTMLElement | undefined} */
  let toast;
  const timers = [
    setTimeout(() => (toast = show(gettext("Waiting for the server…"), "wait")), UNNOTICED_MS),
    setTimeout(() => {
      end();
      giveUp();
    }, patienceMs),
  ];
  function end() {
    for (const timer of timers) clearTimeout(timer);
    toast?.remove();
  }
  return end;
}
