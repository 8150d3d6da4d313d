/** Sends one of a room's actions from the game page, which has no form of its own. */

import { AS_PLAYER } from "../../lib/site.js";
import { timeoutSignal } from "../../sync/timeout.js";

const PATIENCE_MS = 8000;

/**
 * Rejects unless the server took it.
 * @param {string} address The room's page.
 * @param {string} action
 * @param {Record<string, string>} fields
 */
export async function sendAction(address, action, fields = {}) {
  const signal = timeoutSignal(PATIENCE_MS);
  const html = await (await fetch(`${address}screen/`, { signal })).text();
  const field = new DOMParser()
    .parseFromString(html, "text/html")
    .querySelector("[name=csrfmiddlewaretoken]");
  const body = new URLSearchParams({
    ...fields,
    action,
    csrfmiddlewaretoken: field?.getAttribute("value") ?? "",
  });
  // With this header the answer is empty.
  const headers = { ...AS_PLAYER, "HX-Request": "true" };
  const answer = await fetch(address, { method: "POST", body, headers, signal });
  if (!answer.ok) throw new TypeError(`the room answered ${answer.status}`);
}
