/** The game page. */

import { resumeRun } from "./sync/resume.js";
import { RunStore } from "./sync/run-store.js";
import { loadModule } from "./ui/load.js";
import { readJson, storage } from "./ui/site.js";
import { startGame } from "./ui/start.js";

const boot = readJson("boot");
const askedAt = Date.now() - performance.now();
if (boot.session) startGame(resumeRun(new RunStore(storage), boot, askedAt), boot);
else if (boot.puzzle || boot.journey)
  loadModule(() => import("./ui/puzzles/opening.js")).then(async ({ puzzleToOpen }) =>
    startGame(...(await puzzleToOpen(boot))),
  );
else
  loadModule(() => import("./ui/offline.js")).then(async ({ runToOpen }) =>
    startGame(...(await runToOpen(boot))),
  );
