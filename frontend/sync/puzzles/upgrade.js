/** Converts what format 2 kept of endless puzzles. It is apart from ../upgrade.js so that it loads late. */

import { FIRST_PACKED_SEED } from "../upgrade.js";
import { NEWCOMER } from "./endless-standing.js";

/**
 * What is known before the first try is noted. Format 2 stored the standing itself, with levels from 0.
 * @param {import("../storage.js").SafeStorage} storage
 */
export function firstStanding(storage) {
  const old = storage.get("endless");
  return old ? { ...NEWCOMER, level: old.level + 1, first_tries: old.streak, best: old.best } : NEWCOMER;
}

/** @param {{seed: number}} run One that format 2 began keeps its rule, by which a solve with help costs a level. */
export const laterSolveOf = ({ seed }) => (seed >= FIRST_PACKED_SEED ? "solved-in-format-2" : "solved");
