/** Pages other than the game. */

import { enhance } from "./ui/panels/documents.js";
import { listenForRoomCall } from "./ui/together/room-call.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

enhance(document.body);
sendWaitingMoves();
listenForRoomCall();
