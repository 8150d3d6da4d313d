/** Notes what a move has gained, since neither the record nor a restarted run will say. */

import { countsForRecord, modeMeasure } from "../engine/rules/record.js";
import { isAssisted } from "../engine/rules/run.js";

/** @import {PlayerRecord} from "../engine/rules/record.js" */
/** @import {Replica} from "./replica.js" */
/** @import {RunStore} from "./run-store.js" */

/**
 * @param {RunStore} store
 * @param {Replica} replica Its newest command is the move.
 * @param {PlayerRecord} before
 * @param {PlayerRecord} after
 */
export function noteGains(store, { id, run, next }, before, after) {
  if (run.outcome === "solved" && !store.notesOf(id).solved)
    store.note(id, { solved: run.practice || isAssisted(run) ? 1 : 2 });
  const best = before.mode_bests[run.mode] ?? 0;
  const measure = run.rewound ? -1 : modeMeasure(run);
  const stars = after.stars.filter((star) => !before.stars.includes(star));
  if (!countsForRecord(run) || (measure < best && stars.length === 0)) return;
  const notes = store.notesOf(id);
  const isMeeting = measure >= best && notes.best !== best && notes.met?.best !== best;
  store.note(id, {
    ...(isMeeting && { met: { best, seq: next.seq - 1 } }),
    ...(measure > best && { best: measure }),
    stars: [...(notes.stars ?? []), ...stars],
  });
}
