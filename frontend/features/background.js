/** What a page with neither a game nor a room on it sees to, whatever it shows. */

import { sendWaitingMoves } from "../lib/waiting-moves.js";
import { listenForRoomCall } from "./race/room-call.js";
import { followPlayers } from "./switching/index.js";

export function startBackgroundWork() {
  sendWaitingMoves();
  listenForRoomCall();
  followPlayers();
}
