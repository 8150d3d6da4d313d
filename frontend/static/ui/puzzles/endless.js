/** The player's level, first tries in a row and best in endless puzzles, as this browser knows them. */

import { EndlessStanding, isEndless, seedAt } from "../../sync/endless-standing.js";
import { RunStore } from "../../sync/run-store.js";
import { storage } from "../site.js";

export { isEndless };

export const endless = new EndlessStanding(storage);

/**
 * It counts the puzzle on show, once that is solved or failed.
 * @param {Parameters<EndlessStanding["mergeFromServer"]>[0]} [served] What a page from the server says, once.
 */
export function endlessStanding(served) {
  if (served) {
    const store = new RunStore(storage);
    const unsent = store.outbox.runs();
    const hasUnsent = store.all().some(({ summary }) => isEndless(summary) && unsent.has(summary.run));
    endless.mergeFromServer(served, hasUnsent);
  }
  return endless.now;
}

/** The level to make the next puzzle at. */
export const nextEndlessLevel = () => endless.next.level;

/** The seed that marks the next run as endless. */
export const endlessSeed = () => seedAt(endless.next);
