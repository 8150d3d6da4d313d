/**
 * Prints puzzles to solve by eye: node scripts/puzzles/show.js [--solutions] [START_OF_ID ...]
 * A marked square is @. With --solutions, each move's squares show its number.
 */

import { parseArgs } from "node:util";
import { EMPTY } from "../../frontend/engine/rules/board.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { targetsOf } from "../../frontend/engine/rules/setup.js";
import { editionOf, readJourney } from "./journey.js";

/** @import {Entry} from "./journey.js" */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { solutions: { type: "boolean" } },
});

/** @param {Entry} puzzle */
function draw(puzzle) {
  const { id, setup, solution, grade } = puzzle;
  const edition = editionOf(puzzle);
  const { size } = edition;
  const marks = [...setup.board.join("")].map((mark) => (mark === EMPTY ? EMPTY : "#").toString());
  for (const square of targetsOf(setup)) marks[square] = "@";
  const moves = [];
  let position = startingPosition(edition, 0, setup);
  for (const [index, [slot, row, col]] of values.solutions ? solution.entries() : []) {
    const outcome = place(edition, 0, position, [slot, row, col], setup);
    if (!outcome) throw new Error(`Move ${index + 1} of ${id} is illegal.`);
    for (const offset of edition.pieces[outcome.piece].offsets)
      marks[row * size + col + offset] = `${index + 1}`;
    const cleared = outcome.cleared.map(({ kind, number }) => ` ${kind[0]}${number}`);
    moves.push(`${index + 1}. ${outcome.piece} at ${row},${col}${cleared.join("")}`);
    position = outcome.position;
  }
  const rows = setup.board.map((_, row) => {
    const pieces = (setup.pieces ?? []).map((piece) =>
      (edition.pieces[piece].shape[row] ?? "").replaceAll(".", " ").padEnd(7),
    );
    return `${row} ${marks.slice(row * size, (row + 1) * size).join(" ")}   ${pieces.join("")}`.trimEnd();
  });
  const goal = setup.goal.kind === "lines" ? `${setup.goal.lines} lines` : setup.goal.kind;
  return [`${id}: ${goal}, ${Number((100 * grade.chance).toPrecision(2))}%`, ...rows, ...moves, ""].join(
    "\n",
  );
}

for (const puzzle of readJourney().flatMap(({ puzzles }) => puzzles))
  if (!positionals.length || positionals.some((start) => puzzle.id.startsWith(start)))
    console.log(draw(puzzle));
