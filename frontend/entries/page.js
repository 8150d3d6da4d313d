/** Pages other than the game. */

import { startBackgroundWork } from "../features/background.js";
import { enhance } from "../features/panels/documents.js";

enhance(document.body);
startBackgroundWork();
