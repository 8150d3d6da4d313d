/** The pages of a group's set puzzles. */

import { mountSetPages } from "../features/assignments/pages.js";
import { enhance } from "../features/panels/documents.js";
import { listenForRoomCall } from "../features/race/room-call.js";
import { followPlayers } from "../features/switching/index.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

enhance(document.body);
mountSetPages();
sendWaitingMoves();
listenForRoomCall();
followPlayers();
