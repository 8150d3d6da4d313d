/** Keeps a run's extras in the browser, for pages that open the run without the server's word on it. */

/** @import {Extras, Notes} from "../sync/types.js" */

const pageRequestedAt = () => Date.now() - performance.now();

/**
 * The notes that keep them.
 * @param {Partial<Extras>} [extras]
 * @returns {Notes}
 */
export function keeping(extras) {
  const { take: _sent, isWatched: _passing, ...lasting } = extras ?? {};
  return { extras: extras && lasting, extrasAt: pageRequestedAt() };
}

/**
 * What was kept, with its times brought up to the present.
 * @param {string} run
 * @param {Notes} notes
 * @returns {Extras | undefined}
 */
export function keptExtras(run, { extras, extrasAt = 0 }) {
  if (!extras) return undefined;
  const { address, race, nextDaily, ...timeless } = extras;
  const next = nextDaily && { ...nextDaily, in: nextDaily.in - (Date.now() - extrasAt) };
  const kept = { ...timeless, run, nextDaily: next };
  if (!race) return { ...kept, address };
  const left = race.left - (pageRequestedAt() - extrasAt);
  return left > performance.now()
    ? { ...kept, address, race: { ...race, left } }
    : { ...kept, raceResult: address };
}
