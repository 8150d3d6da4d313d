/** The browser's copy of how each puzzle went, for the map with no network or with moves still on their way. */

/** @import {SafeStorage} from "../storage.js" */
/** @import {Run} from "../../engine/rules/run.js" */
/** @typedef {0 | 1 | 2} Mark */
/** @typedef {{mark: Mark, run: string}} Entry `run` is the first try, or "" if that was on another device. */

export const [UNSOLVED, SOLVED, FIRST_TRY] = /** @type {const} */ ([0, 1, 2]);

const KEY = "puzzle-marks";
const LATEST_KEY = "puzzle-latest";
const GOALS_KEY = "puzzle-goals";
/** The journey, the player's own list and plenty of links. The server has any that are dropped. */
const PUZZLES_KEPT = 500;

/**
 * What a run earns as it stands, if no other came before it.
 * @param {Run} run
 * @returns {Mark}
 */
export function markOf({ outcome, hints, undos, restarts, practice }) {
  if (outcome !== "solved") return UNSOLVED;
  return hints || undos || restarts || practice ? SOLVED : FIRST_TRY;
}

export class PuzzleMarks {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Map<string, Entry>} By the puzzle's code, the one last changed last. */
  all() {
    return new Map(this.#storage.get(KEY) ?? []);
  }

  /** @param {string[]} codes */
  of(codes) {
    const entries = this.all();
    return codes.map((code) => entries.get(code)?.mark ?? UNSOLVED);
  }

  /** @returns {string} The code of the journey's puzzle that was last played. */
  get latest() {
    return this.#storage.get(LATEST_KEY) ?? "";
  }

  set latest(code) {
    this.#storage.set(LATEST_KEY, code);
  }

  /** @returns {string[]} The kinds of goal that the player has met here, and so needs no telling about. */
  get goalsMet() {
    return this.#storage.get(GOALS_KEY) ?? [];
  }

  /** @param {string} kind */
  noteGoalMet(kind) {
    if (!this.goalsMet.includes(kind)) this.#storage.set(GOALS_KEY, [...this.goalsMet, kind]);
  }

  /**
   * @param {string} code
   * @param {string} id A run on that puzzle, with at least one command.
   * @param {Run} run
   */
  note(code, id, run) {
    const entries = this.all();
    const held = entries.get(code);
    const earned = markOf(run) === FIRST_TRY && held && held.run !== id ? SOLVED : markOf(run);
    if (held && held.mark >= earned) return;
    entries.delete(code);
    this.#save(entries.set(code, { mark: earned, run: held?.run ?? id }));
  }

  /**
   * The server knows every device's tries, so its word stands on a puzzle that it has seen solved.
   * @param {Record<string, Mark>} marks For each puzzle that has been tried.
   */
  mergeFromServer(marks) {
    const entries = this.all();
    for (const [code, mark] of Object.entries(marks)) {
      const held = entries.get(code);
      entries.delete(code);
      entries.set(code, { mark: mark || (held?.mark ?? UNSOLVED), run: held?.run ?? "" });
    }
    this.#save(entries);
  }

  /** @param {Map<string, Entry>} entries */
  #save(entries) {
    this.#storage.set(KEY, [...entries].slice(-PUZZLES_KEPT));
  }
}
