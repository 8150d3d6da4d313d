/** The Puzzles page. */

import { adventureLead } from "../features/adventure/lead.js";
import { startBackgroundWork } from "../features/background.js";
import { mountMap } from "../features/puzzles/map/map.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";

mountMap(adventureLead);
startBackgroundWork();
keepOfflineCopy();
