/** The study board. */

import { listenForRoomCall } from "../features/race/room-call.js";
import { mountStudy } from "../features/study/page.js";
import { followPlayers } from "../features/switching/index.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

mountStudy();
sendWaitingMoves();
listenForRoomCall();
followPlayers();
keepOfflineCopy();
