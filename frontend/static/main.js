/** The game page. */

import { resumeRun } from "./sync/resume.js";
import { RunStore } from "./sync/run-store.js";
import { runBeforeReload } from "./ui/back.js";
import { loadModule } from "./ui/load.js";
import { readJson, storage } from "./ui/site.js";
import { startGame } from "./ui/start.js";
import { listenForRoomCall } from "./ui/together/room-call.js";

const boot = readJson("boot");
const askedAt = Date.now() - performance.now();
if (boot.session) startGame(resumeRun(new RunStore(storage), boot, askedAt, runBeforeReload), boot);
else if (boot.start)
  loadModule(() => import("./ui/together/extras.js")).then(async ({ untilRaceStarts }) => {
    const started = await untilRaceStarts(boot.start);
    startGame(resumeRun(new RunStore(storage), started, Date.now()), started);
  });
else if (boot.puzzle || boot.journey)
  loadModule(() => import("./ui/puzzles/opening.js")).then(async ({ puzzleToOpen }) =>
    startGame(...(await puzzleToOpen(boot))),
  );
else
  loadModule(() => import("./ui/offline.js")).then(async ({ runToOpen }) =>
    startGame(...(await runToOpen(boot))),
  );
if (!(boot.start || boot.extras?.race || boot.extras?.raceResult)) listenForRoomCall();
