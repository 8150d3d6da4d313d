/** Posts a daily score from its ending, under a name that the player may change. */

import { create, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { beginWait } from "../../lib/toast.js";
import { timeoutSignal } from "../../sync/timeout.js";

/** @import {Game} from "../../play/game.js" */
/** @typedef {(options?: RequestInit) => Promise<import("./ending.js").Summary & {problem?: string}>} Ask */

const PATIENCE_MS = 12_000;

/**
 * @param {Game} game
 * @param {Ask} ask Fetches the try's summary, or posts to it, and shows the answer.
 */
export function createPostForm(game, ask) {
  const form = create("form", "name-row daily-post", "", { id: "daily-post" });
  const field = /** @type {HTMLInputElement} */ (form.appendChild(create("input")));
  setAttributes(field, {
    name: "name",
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "send",
    placeholder: gettext("Your name (optional)"),
    "aria-label": gettext("Your name (optional, up to 24 characters)"),
  });
  // Translators: A button: put my score in the daily ranking. One or two words.
  const button = create("button", "", gettext("Post score"), { type: "submit", form: form.id });
  let [problem, isTyped] = ["", false];

  /** @param {string} words */
  function tell(words, isOfName = false) {
    problem = words;
    setAttributes(field, { "aria-invalid": isOfName && "true" });
    setAttributes(form, { "data-problem": Boolean(words) });
    game.refresh();
  }

  /** @returns {Promise<string | undefined>} Why the server refused, if it did. */
  async function send() {
    const signal = timeoutSignal(PATIENCE_MS);
    // A name that was only suggested is sent as such, and the form shows all that is posted.
    const name = { [isTyped ? "name" : "shown_name"]: field.value };
    const givenUp = new Promise((giveUp) => signal.addEventListener("abort", giveUp));
    // With no network, the request says so sooner than the last move's socket would.
    if (navigator.onLine) await Promise.race([game.untilTried(), givenUp]);
    const { csrf } = await ask({ signal });
    const body = new URLSearchParams({ csrfmiddlewaretoken: csrf, ...name });
    const { problem: refusal } = await ask({ method: "POST", body, signal });
    // The refusal may be of the try itself, which the summary then explains.
    if (refusal) await ask({ signal });
    return refusal;
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    setAttributes(button, { "aria-busy": "true" });
    tell("");
    const endWait = beginWait(PATIENCE_MS, () => {});
    try {
      const refusal = await send();
      tell(refusal ?? "", Boolean(refusal));
      if (refusal) field.focus();
    } catch {
      // Translators: The score could not be posted. At most five words.
      tell(gettext("No connection. Try again."));
    }
    endWait();
    setAttributes(button, { "aria-busy": false });
  };
  field.oninput = () => {
    isTyped = true;
    if (problem) tell("");
  };
  addEventListener("online", () => field.hasAttribute("aria-invalid") || tell(""));

  return {
    form,
    button,
    problem: () => problem,
    /** @param {string} name */
    suggest(name) {
      if (!isTyped && !button.hasAttribute("aria-busy")) field.value = name;
    },
  };
}
