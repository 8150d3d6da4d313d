/** The study board. */

import { startBackgroundWork } from "../features/background.js";
import { mountStudy } from "../features/study/page.js";
import { keepOfflineCopy } from "../lib/offline-copy.js";

mountStudy();
startBackgroundWork();
keepOfflineCopy();
