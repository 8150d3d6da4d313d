/** The Puzzles page. */

import { adventureLead } from "../features/adventure/lead.js";
import { mountMap } from "../features/puzzles/map.js";
import { listenForRoomCall } from "../features/race/room-call.js";
import { followPlayers } from "../features/switching/index.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

mountMap(adventureLead);
sendWaitingMoves();
listenForRoomCall();
followPlayers();
keepOfflineCopy();
