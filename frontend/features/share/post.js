/** A press at the ending that asks something of the server. */

import { setAttributes } from "../../lib/dom.js";
import { AS_PLAYER } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { beginWait } from "../../lib/toast.js";
import { timeoutSignal } from "../../sync/timeout.js";

const PATIENCE_MS = 12_000;

/**
 * Waits for the server to have the last move, and says so if the request fails.
 * @param {import("../../play/game.js").Game} game
 * @param {HTMLElement} button
 * @param {string} address
 * @param {Record<string, string>} [fields]
 * @returns {Promise<string | null>} The answer, or null if there is nothing more to do.
 */
export async function postFromEnding(game, button, address, fields = {}) {
  if (button.hasAttribute("aria-busy")) return null;
  const { replica } = game;
  setAttributes(button, { "aria-busy": "true" });
  const endWait = beginWait(PATIENCE_MS, () => {});
  const signal = timeoutSignal(PATIENCE_MS);
  await Promise.race([game.untilTried(), new Promise((giveUp) => signal.addEventListener("abort", giveUp))]);
  const request = { method: "POST", headers: AS_PLAYER, body: new URLSearchParams(fields), signal };
  const response = replica.pending.length === 0 ? await fetch(address, request).catch(() => null) : null;
  const text = (await response?.text().catch(() => null)) ?? null;
  endWait();
  setAttributes(button, { "aria-busy": false });
  if (game.replica !== replica) return null;
  if (response?.ok && text !== null) return text;
  const refusal = response?.headers.get("Content-Type")?.startsWith("text/plain") && text;
  game.say(refusal || gettext("That needs the server, which is out of reach."));
  return null;
}
