/** The pages of a group's set puzzles. */

import { mountSetPages } from "../features/assignments/pages.js";
import { startBackgroundWork } from "../features/background.js";
import { enhance } from "../features/panels/documents.js";

enhance(document.body);
mountSetPages();
startBackgroundWork();
