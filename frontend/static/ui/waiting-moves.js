/** Pages with no game on them send waiting moves too. What that needs loads only if there are any. */

import { Outbox } from "../sync/outbox.js";
import { loadModule } from "./load.js";
import { storage } from "./site.js";

export function sendWaitingMoves() {
  let isSending = false;

  function send() {
    if (isSending || new Outbox(storage).runs().size === 0) return;
    isSending = true;
    loadModule(() => import("./send-outbox.js"))
      .then(({ sendOutbox }) => sendOutbox())
      .finally(() => {
        isSending = false;
      });
  }

  send();
  addEventListener("online", send);
  addEventListener("pageshow", send);
}
