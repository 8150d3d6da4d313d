import assert from "node:assert/strict";
import { test } from "node:test";
import { countCleared, land, regionsCleared, toBits } from "../../frontend/engine/coach/bits.js";
import { fillAndClear, spotsFor } from "../../frontend/engine/rules/board.js";
import { crowdedPositions } from "./naive.js";
import { hostsPlanner, PLANNERS } from "./planners.js";

for (const { edition, shapes } of [
  PLANNERS.boxes,
  hostsPlanner(6, { boxes: 2 }),
  hostsPlanner(6, { boxes: 3 }),
]) {
  test(`${edition.id}: a placement on bits clears what the rules clear`, () => {
    const kinds = new Set();
    for (const { board } of crowdedPositions(edition, 60)) {
      const [bits, after] = [toBits(edition.size, board), new Int32Array(2 * edition.size)];
      for (const [index, piece] of Object.values(edition.pieces).entries()) {
        for (const { row, col } of spotsFor(edition, board, piece)) {
          const { board: left, cleared } = fillAndClear(edition, board, piece, row, col);
          assert.equal(land(bits, shapes[index], row, col, after), cleared.length);
          assert.deepEqual(after, toBits(edition.size, left));
          assert.equal(countCleared(bits, shapes[index], row, col), cleared.length);
          assert.deepEqual(regionsCleared(bits, shapes[index], row, col), cleared);
          kinds.add(`${[...new Set(cleared.map(({ kind }) => kind))]}`);
        }
      }
    }
    assert.ok(kinds.has("box") && kinds.has("row,box"), [...kinds].join(" "));
  });
}
