/** Keeps a run's extras in the browser, for pages that open the run without the server's word on it. */

/** @import {RunStore} from "../sync/run-store.js" */
/** @import {Extras} from "../sync/types.js" */

const pageRequestedAt = () => Date.now() - performance.now();

/**
 * @param {RunStore} store
 * @param {string} run
 * @param {Partial<Extras>} [extras]
 */
export function keepExtras(store, run, extras) {
  if (!extras && !store.notesOf(run).extras) return;
  const { take: _sent, isWatched: _passing, ...lasting } = extras ?? {};
  store.note(run, { extras: extras && lasting, extrasAt: pageRequestedAt() });
}

/**
 * What was kept, with its times brought up to the present.
 * @param {RunStore} store
 * @param {string} run
 * @returns {Extras | undefined}
 */
export function keptExtras(store, run) {
  const { extras, extrasAt = 0 } = store.notesOf(run);
  if (!extras) return undefined;
  // Their own addresses do not open offline, so only a race under way has the page take its address.
  const { address, race, nextDaily, ...timeless } = extras;
  const next = nextDaily && { ...nextDaily, in: nextDaily.in - (Date.now() - extrasAt) };
  const kept = { ...timeless, run, nextDaily: next };
  if (!race) return kept;
  const left = race.left - (pageRequestedAt() - extrasAt);
  return left > performance.now()
    ? { ...kept, address, race: { ...race, left } }
    : { ...kept, raceResult: address };
}
