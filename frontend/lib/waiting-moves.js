/** Pages with no game on them send waiting moves too. What that needs loads only if there are any. */

import { Outbox } from "../sync/outbox.js";
import { loadModule } from "./load.js";
import { PLAYER, storage } from "./site.js";

export function sendWaitingMoves() {
  const page = document.documentElement;

  function send(evenIfNone = false) {
    if (page.hasAttribute("data-is-sending") || (!evenIfNone && new Outbox(storage).runs().size === 0))
      return;
    page.toggleAttribute("data-is-sending", true);
    loadModule(() => import("./send-outbox.js"))
      .then(({ sendOutbox }) => sendOutbox(PLAYER, storage))
      .finally(() => page.toggleAttribute("data-is-sending", false));
  }

  // After a cleared cookie, an export would lack the games that only this browser now has.
  const hasNewCookie = (storage.get("device") ?? page.dataset.device) !== page.dataset.device;
  send(hasNewCookie && document.querySelector("[data-export]") !== null);
  addEventListener("online", () => send());
  addEventListener("pageshow", () => send());
}
