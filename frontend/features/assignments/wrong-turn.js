/** Where most members went wrong: the last position on a dead end from which the goal was still in reach. */

import { place, startingPosition } from "../../engine/rules/position.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Placement, Position} from "../../engine/rules/position.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */

/**
 * @typedef {object} WrongTurn
 * @property {Placement[]} before The moves that lead to it.
 * @property {Position} position
 * @property {number} members How many went wrong there.
 * @property {Placement} move The wrong move that most of them made.
 */

/** A large class must not keep the solver busy for long. */
const MOST_SEARCHES = 600;

/**
 * The same for positions that play alike, in whatever order they were reached.
 * @param {Position} position
 */
const keyOf = ({ board, hand, drawn, lines, targets }) =>
  [board.replace(/[^.]/g, "#"), hand, drawn, lines, targets].join(" ");

/**
 * @param {Edition} edition
 * @param {Setup} setup
 * @param {Placement[][][]} deadEnds Those of each member.
 * @param {(position: Position) => Promise<{verdict: string}>} solve
 * @returns {Promise<WrongTurn | null>}
 */
export async function commonWrongTurn(edition, setup, deadEnds, solve) {
  /** @type {Map<string, string>} */
  const verdicts = new Map();
  /** @param {Position} position */
  async function verdictAt(position) {
    const key = keyOf(position);
    if (!verdicts.has(key) && verdicts.size < MOST_SEARCHES)
      verdicts.set(key, (await solve(position)).verdict);
    return verdicts.get(key);
  }

  /** @param {Placement[]} line */
  async function turnIn(line) {
    let position = startingPosition(edition, 0, setup);
    if ((await verdictAt(position)) !== "solvable") return null;
    for (const [index, move] of line.entries()) {
      const after = place(edition, 0, position, move, setup)?.position;
      const verdict = after && (await verdictAt(after));
      if (verdict === "unsolvable") return { before: line.slice(0, index), position, move };
      if (!after || verdict !== "solvable") break;
      position = after;
    }
    return null;
  }

  /** @type {Map<string, {before: Placement[], position: Position, byMember: Map<number, Placement>}>} */
  const turns = new Map();
  for (const [member, lines] of deadEnds.entries()) {
    for (const line of lines) {
      const turn = await turnIn(line);
      if (!turn) continue;
      const known = turns.get(keyOf(turn.position)) ?? { ...turn, byMember: new Map() };
      if (!known.byMember.has(member)) known.byMember.set(member, turn.move);
      turns.set(keyOf(turn.position), known);
    }
  }
  const [most] = [...turns.values()].sort((one, other) => other.byMember.size - one.byMember.size);
  if (!most) return null;
  const moves = [...most.byMember.values()];
  const times = (/** @type {Placement} */ move) => moves.filter((other) => `${other}` === `${move}`).length;
  const move = moves.reduce((best, other) => (times(other) > times(best) ? other : best));
  return { before: most.before, position: most.position, members: moves.length, move };
}
