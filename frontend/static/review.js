/** The review page. */

import { Client } from "./sync/client.js";
import { runToReview } from "./sync/resume.js";
import { RunStore } from "./sync/run-store.js";
import { Transport } from "./sync/transport.js";
import { mountReview, showGate } from "./ui/review/page.js";
import { readJson, SITE, storage } from "./ui/site.js";
import { listenForRoomCall } from "./ui/together/room-call.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

const run = location.pathname.split("/").at(-3) ?? "";
const replica = runToReview(new RunStore(storage), run, readJson("boot"));
if (replica) {
  const transport = new Transport(SITE);
  mountReview(new Client(storage, transport, replica, { isWatching: true }));
  transport.start();
} else {
  showGate("missing");
  sendWaitingMoves();
}
listenForRoomCall();
