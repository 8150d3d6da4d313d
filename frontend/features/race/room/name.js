/** A name that is still being typed when the room's page moves on is saved first. */

import { AS_PLAYER } from "../../../lib/site.js";
import { timeoutSignal } from "../../../sync/timeout.js";

const PATIENCE_MS = 1500;

/** @param {HTMLFormElement} form */
export async function saveTypedName(form) {
  const field = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=name]"));
  if (!field || field.value === field.defaultValue) return;
  // With this header the answer is empty. The request outlives the page, so a slow one is not waited for.
  const headers = { ...AS_PLAYER, "HX-Request": "true" };
  const saving = fetch(location.pathname, {
    method: "POST",
    body: new FormData(form),
    headers,
    keepalive: true,
  });
  const patience = new Promise((giveUp) => timeoutSignal(PATIENCE_MS).addEventListener("abort", giveUp));
  await Promise.race([saving.catch(() => {}), patience]);
}
