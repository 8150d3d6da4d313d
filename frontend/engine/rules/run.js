/** A run: a position with its undo and redo lines, and the commands that change it. */

import { boardRows } from "./board.js";
import { endingAt, place, startingPosition } from "./position.js";

/** @import {Edition} from "./edition.js" */
/** @import {Outcome, Placement, Position} from "./position.js" */
/** @import {PuzzleOutcome, Setup} from "./setup.js" */

/**
 * @typedef {"standard" | "zen" | "hunt" | "pure"} Mode
 * @typedef {"place" | "undo" | "redo" | "hint" | "restart"} Op
 *
 * @typedef {object} Run Never changed in place.
 * @property {Mode} mode
 * @property {number} seed
 * @property {Position} base The position that `line` starts from.
 * @property {Position} position
 * @property {Placement[]} line The kept placements.
 * @property {number} cursor How many of them lead to `position` and can be undone; the rest can be redone.
 * @property {boolean} over
 * @property {number} undos
 * @property {number} hints
 * @property {number} restarts
 * @property {boolean} practice
 * @property {boolean} started Whether it has ever had a placement.
 * @property {boolean} race
 * @property {Setup | null} setup
 * @property {PuzzleOutcome} outcome Always "" without a goal.
 * @property {boolean} rewound Whether it began by taking back moves that its mode does not let a player undo.
 * @property {number} [hands] How long it lasts, if it is a match.
 *
 * @typedef {{run: Run, outcome: Outcome | null, refused?: undefined}} Applied
 */

export const UNDO_WINDOW = 200;

/**
 * @param {Edition} edition
 * @param {Mode} mode
 * @param {number} seed
 * @param {{practice?: boolean, race?: boolean, setup?: Setup | null, rewound?: boolean, match?: {hands: number}}} options
 * @returns {Run}
 */
export function startRun(
  edition,
  mode,
  seed,
  { practice = false, race = false, setup = null, rewound = false, match } = {},
) {
  const start = startingPosition(edition, seed, setup);
  const counts = { cursor: 0, undos: 0, hints: 0, restarts: 0 };
  return {
    mode,
    seed,
    base: start,
    position: start,
    line: [],
    ...counts,
    ...endingAt(edition, setup, start),
    practice,
    started: false,
    race,
    setup,
    rewound,
    ...(match && { race: true, hands: match.hands }),
  };
}

/** @param {Run} run */
export const isAssisted = (run) => run.undos > 0 || run.hints > 0;

/**
 * The code that this kind of command would be refused with, or null if it can act.
 * @param {Run} run
 * @param {Op} op
 */
export function refusalOf(run, op) {
  const isPure = run.mode === "pure";
  const barsUndo = isPure || run.hands;
  if ({ place: false, undo: barsUndo, redo: barsUndo, hint: isPure, restart: run.race }[op])
    return "not_allowed";
  if (run.over && (op === "place" || (op === "hint" && !run.hands))) return "run_over";
  if (op === "undo" && run.cursor === 0) return "nothing_to_undo";
  if (op === "redo" && run.cursor === run.line.length) return "nothing_to_redo";
  return null;
}

/**
 * The run after a command and, for place and redo, what the placement did; or the code that refuses it.
 * @param {Edition} edition
 * @param {Run} run
 * @param {Op} op
 * @param {Placement} [placement]
 * @returns {Applied | {refused: string, run?: undefined, outcome?: undefined}}
 */
export function applyCommand(edition, run, op, placement) {
  const refused = refusalOf(run, op);
  if (refused) return { refused };
  const { undos, hints, restarts, started } = run;
  if (op === "hint") return { run: { ...run, hints: hints + 1 }, outcome: null };
  if (op === "restart") {
    const again = startRun(edition, run.mode, run.seed, {
      practice: true,
      setup: run.setup,
      rewound: run.rewound,
    });
    return { run: { ...again, undos, hints, restarts: restarts + 1, started }, outcome: null };
  }
  if (op === "undo") {
    const cursor = run.cursor - 1;
    const position = follow(edition, run, run.line.slice(0, cursor));
    return { run: { ...run, position, cursor, over: false, outcome: "", undos: undos + 1 }, outcome: null };
  }
  const wanted = op === "redo" ? run.line[run.cursor] : placement;
  const outcome = wanted && place(edition, run.seed, run.position, wanted, run.setup);
  return outcome ? { run: extend(edition, run, outcome), outcome } : { refused: "does_not_fit" };
}

/**
 * The `state` of the protocol.
 * @param {Edition} edition
 * @param {Run} run
 */
export function publicState(edition, run) {
  const { position, over, outcome, practice, cursor, undos, hints, restarts } = run;
  const lines = { undoable: cursor, redoable: run.line.length - cursor };
  return {
    ...position,
    board: boardRows(edition, position.board),
    over,
    outcome,
    practice,
    ...lines,
    undos,
    hints,
    restarts,
  };
}

/**
 * @param {Edition} edition
 * @param {Run} run
 * @param {Outcome} outcome
 * @returns {Run}
 */
function extend(edition, run, { placement, position }) {
  const isRedo = run.line[run.cursor]?.every((part, index) => part === placement[index]);
  const line = isRedo ? run.line : [...run.line.slice(0, run.cursor), placement];
  const next = {
    ...run,
    position,
    line,
    cursor: run.cursor + 1,
    ...endingAt(edition, run.setup, position, run.hands),
    started: true,
  };
  if (line.length <= UNDO_WINDOW) return next;
  return { ...next, base: follow(edition, run, line.slice(0, 1)), line: line.slice(1), cursor: run.cursor };
}

/**
 * @param {Edition} edition
 * @param {Run} run
 * @param {Placement[]} placements
 */
function follow(edition, run, placements) {
  return placements.reduce((position, placement) => {
    const outcome = place(edition, run.seed, position, placement, run.setup);
    if (!outcome) throw new Error(`the kept placement ${placement} is illegal`);
    return outcome.position;
  }, run.base);
}
