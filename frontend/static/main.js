/** The game page. */

import { resumeRun } from "./sync/resume.js";
import { RunStore } from "./sync/run-store.js";
import { readJson, storage } from "./ui/site.js";
import { startGame } from "./ui/start.js";

const boot = readJson("boot");
// The service worker's copy of the page has no session, only the editions on offer.
if (Array.isArray(boot)) {
  import("./ui/offline.js").then(({ runToOpen }) => {
    const { replica, offered } = runToOpen(boot);
    startGame(replica, { offered });
  });
} else startGame(resumeRun(new RunStore(storage), boot, Date.now() - performance.now()), boot);
