/** The adventure's map. */

import { mountMap } from "../features/adventure/map.js";
import { startBackgroundWork } from "../features/background.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";

mountMap();
startBackgroundWork();
keepOfflineCopy();
