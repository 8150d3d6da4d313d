/** The page of a daily game's result and rankings. */

import { findAll } from "./ui/dom.js";
import { enhance } from "./ui/panels/documents.js";
import { countDownToNext, shareResult } from "./ui/together/daily-result.js";
import { listenForRoomCall } from "./ui/together/room-call.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

enhance(document.body);
sendWaitingMoves();
listenForRoomCall();
countDownToNext(document.body, Date.now() - performance.now());
for (const button of findAll("[data-share-result]")) {
  const field = /** @type {HTMLTextAreaElement} */ (button.previousElementSibling);
  button.onclick = () => shareResult(field.value, button);
}
