/** The review page. */

import { listenForRoomCall } from "../features/race/room-call.js";
import { mountReview, showGate } from "../features/review/page.js";
import { followPlayers } from "../features/switching/index.js";
import { PLAYER, readJson, SITE, storage } from "../lib/site.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";
import { Client } from "../sync/client.js";
import { runToReview } from "../sync/resume.js";
import { RunStore } from "../sync/run-store.js";
import { Transport } from "../sync/transport/transport.js";

const run = location.pathname.split("/").at(-3) ?? "";
const replica = runToReview(new RunStore(storage), run, readJson("boot"));
if (replica) {
  const transport = new Transport(SITE, PLAYER);
  mountReview(new Client(storage, transport, replica, { isWatching: true }));
  transport.start();
} else {
  showGate("missing");
  sendWaitingMoves();
}
listenForRoomCall();
followPlayers();
