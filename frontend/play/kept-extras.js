/** Keeps a run's extras in the browser, for pages that open the run without the server's word on it. */

/** @import {RunStore} from "../sync/run-store.js" */
/** @import {Extras, Scope} from "../sync/types.js" */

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
  const { address, race, nextDaily, ...timeless } = extras;
  const next = nextDaily && { ...nextDaily, in: nextDaily.in - (Date.now() - extrasAt) };
  const kept = { ...timeless, run, nextDaily: next };
  if (!race) return { ...kept, address };
  const left = race.left - (pageRequestedAt() - extrasAt);
  return left > performance.now()
    ? { ...kept, address, race: { ...race, left } }
    : { ...kept, raceResult: address };
}

/**
 * The held runs that a daily's, race's or challenge's address stands for, if there are any.
 * @param {RunStore} store
 * @param {{pathname: string, search: string}} address
 * @returns {Scope | undefined}
 */
export function scopeKeptFor(store, { pathname, search }) {
  const query = new URLSearchParams(search);
  if (query.has("again")) return undefined;
  const wanted = query.get("day") ? `${pathname}?day=${query.get("day")}` : pathname;
  for (const { summary } of store.list()) {
    const { run, revision, mode, seed } = summary;
    if (store.notesOf(run).challenge === wanted) return { revision, mode, seed, kind: "" };
    const { address, raceResult, nextDaily } = keptExtras(store, run) ?? {};
    const undated = nextDaily && nextDaily.in > 0 ? nextDaily.address : "";
    if ([address, raceResult, undated].includes(wanted)) return { run };
  }
  return undefined;
}
