/** The page of a daily game's result and rankings. */

import { countDownToNext, shareResult } from "../features/daily/daily-result.js";
import { enhance } from "../features/panels/documents.js";
import { listenForRoomCall } from "../features/race/room-call.js";
import { followPlayers } from "../features/switching/index.js";
import { findAll } from "../lib/dom.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

enhance(document.body);
sendWaitingMoves();
listenForRoomCall();
followPlayers();
countDownToNext(document.body, Date.now() - performance.now());
for (const button of findAll("[data-share-result]"))
  button.onclick = () => shareResult(button.dataset.shareResult ?? "", button);
