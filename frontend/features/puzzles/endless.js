/** The player's level, first tries in a row and best in endless puzzles, as this browser knows them. */

import { AS_PLAYER, SITE_PATH, storage } from "../../lib/site.js";
import { EndlessProgress } from "../../sync/puzzles/endless-progress.js";
import { RunStore } from "../../sync/run-store.js";
import { timeoutSignal } from "../../sync/timeout.js";

/** @typedef {{history: import("../../sync/puzzles/endless-progress.js").Known}} ServedEndless */

/** The next puzzle waits no longer for the server than this. */
const PATIENCE_MS = 1500;

export const endless = new EndlessProgress(storage);

/** @param {ServedEndless} [served] What the server says, if it has been heard. */
export function learnEndless(served) {
  if (served) endless.mergeFromServer(served.history);
  endless.catchUp(new RunStore(storage));
}

/** Another device may have gone on since this page opened. */
export const refreshEndless = () =>
  fetch(`${SITE_PATH}puzzles/endless/standing/`, {
    cache: "no-store",
    headers: AS_PLAYER,
    signal: timeoutSignal(PATIENCE_MS),
  })
    .then((response) => response.json())
    .then(learnEndless)
    .catch(() => learnEndless());
