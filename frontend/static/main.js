/** The game page. */

import { resumeRun } from "./sync/resume.js";
import { Shelf } from "./sync/shelf.js";
import { readJson, storage } from "./ui/site.js";
import { startGame } from "./ui/start.js";

const boot = readJson("boot");
startGame(resumeRun(new Shelf(storage), boot, Date.now() - performance.now()), boot);
