/** Pages other than the game. */

import { replaceAddress } from "./ui/back.js";
import { enhance } from "./ui/panels/documents.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

// A page that answers a form would otherwise send it again on a reload, or on Back.
replaceAddress(document.querySelector("[data-address]")?.getAttribute("data-address") ?? location.href);
enhance(document.body);
sendWaitingMoves();
