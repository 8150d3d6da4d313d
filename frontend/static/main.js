/** The game page. */

import { resumeRun } from "./sync/resume.js";
import { RunStore } from "./sync/run-store.js";
import { readJson, storage } from "./ui/site.js";
import { startGame } from "./ui/start.js";

const boot = readJson("boot");
startGame(resumeRun(new RunStore(storage), boot, Date.now() - performance.now()), boot);
