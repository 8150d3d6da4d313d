/**
 * Converts what earlier releases stored. A tab of theirs may still be open and saving, so this is done on reading.
 *
 * A converted run has a key that no such tab reads: release 1.0.0 would play a puzzle's moves by the wrong rules,
 * and drop them as illegal. Moves and logs are shared as they are, so either tab can send what the other made.
 */

import { ORDINARY } from "./replica.js";

/** @import {Snapshot} from "./run-store.js" */
/** @import {SafeStorage} from "./storage.js" */

const OLD_RUN_KEYS = ["run:", "setup-run:"];

/** Format 2 packed an endless puzzle's start into a seed from here up. */
export const FIRST_PACKED_SEED = 2 ** 32 - 2 ** 21;

/** @param {string} key */
export const oldRunIn = (key) => /^(?:setup-)?run:(.+)/.exec(key)?.[1];

/** @type {(storage: SafeStorage, id: string) => void} */
export function removeOldRun(storage, id) {
  for (const start of OLD_RUN_KEYS) storage.remove(start + id);
}

/**
 * The run under `key`, unless an earlier release has a later view of it.
 * @type {(storage: SafeStorage, id: string, key: string) => Snapshot | undefined}
 */
export function upgradedRun(storage, id, key) {
  const [held, plain, puzzle] = [key, ...OLD_RUN_KEYS.map((start) => start + id)].map((each) =>
    storage.get(each),
  );
  const old = plain ?? puzzle;
  if (!old) return held;
  const snapshot = held?.touched > old.touched ? held : snapshotFrom(old);
  if (storage.trySet(key, snapshot)) removeOldRun(storage, id);
  return snapshot;
}

/** @type {(old: any) => Snapshot} */
function snapshotFrom({ header, confirmed, ...rest }) {
  const { run } = confirmed;
  const packed = header.setup && !header.level ? header.seed - FIRST_PACKED_SEED : -1;
  // What the server assumes of a fork that does not say.
  const rewound = header.rewound ?? (header.mode === "pure" && header.fork?.seq > 0);
  const summary = {
    ...ORDINARY,
    ...header,
    ...(packed >= 0 && { level: Math.min((packed % 32) + 1, 20), first_tries: packed >> 5 }),
    allows: { restart: !run.race, local_resume: !run.race, free_help: header.kind !== "daily" },
    rewound,
  };
  const [base, position] = [run.base, run.position].map((old) => ({ targets: [], ...old }));
  const whole = { setup: null, outcome: "", rewound, ...run, base, position };
  return { ...rest, summary, confirmed: { ...confirmed, run: whole } };
}
