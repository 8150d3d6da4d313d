/** The game page. */

import { listenForRoomCall } from "../features/race/room-call.js";
import { followPlayers } from "../features/switching/index.js";
import { readJson } from "../lib/site.js";
import { openGame } from "../play/start.js";

const boot = readJson("boot");
openGame(boot);
if (!(boot.start || boot.extras?.race || boot.extras?.raceResult)) listenForRoomCall();
followPlayers();
