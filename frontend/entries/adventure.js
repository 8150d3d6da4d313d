/** The adventure's map. */

import { mountMap } from "../features/adventure/map.js";
import { listenForRoomCall } from "../features/race/room-call.js";
import { followPlayers } from "../features/switching/index.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

mountMap();
sendWaitingMoves();
listenForRoomCall();
followPlayers();
keepOfflineCopy();
