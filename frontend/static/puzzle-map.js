/** The map of puzzles. */

import { keepOfflineCopy } from "./ui/offline-copy.js";
import { mountMap } from "./ui/puzzles/map.js";
import { listenForRoomCall } from "./ui/together/room-call.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

mountMap();
sendWaitingMoves();
listenForRoomCall();
keepOfflineCopy();
