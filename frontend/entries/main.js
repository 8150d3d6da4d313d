/** The game page. */

import { listenForRoomCall } from "../features/race/room-call.js";
import { runBeforeReload } from "../lib/back.js";
import { loadModule } from "../lib/load.js";
import { readJson, storage } from "../lib/site.js";
import { startGame } from "../play/start.js";
import { resumeRun } from "../sync/resume.js";
import { RunStore } from "../sync/run-store.js";

const boot = readJson("boot");
const askedAt = Date.now() - performance.now();
if (boot.session) startGame(resumeRun(new RunStore(storage), boot, askedAt, runBeforeReload), boot);
else if (boot.start)
  loadModule(() => import("../play/extras.js")).then(async ({ untilRaceStarts }) => {
    const started = await untilRaceStarts(boot.start);
    startGame(resumeRun(new RunStore(storage), started, Date.now()), started);
  });
else if (boot.puzzle || boot.journey)
  loadModule(() => import("../features/puzzles/opening.js")).then(async ({ puzzleToOpen }) =>
    startGame(...(await puzzleToOpen(boot))),
  );
else
  loadModule(() => import("../play/offline.js")).then(async ({ runToOpen }) =>
    startGame(...(await runToOpen(boot))),
  );
if (!(boot.start || boot.extras?.race || boot.extras?.raceResult)) listenForRoomCall();
