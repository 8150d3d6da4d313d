import assert from "node:assert/strict";
import { test } from "node:test";
import { CRAMPED, move, openGame } from "./support.js";

test("a piece is held in the middle, is steered no further than the edge, and is placed there", (t) => {
  const { game, selection, heard } = openGame(t);
  selection.hold(1);
  assert.deepEqual(selection.spot, { row: 4, col: 4 });
  for (let step = 0; step < 6; step++) selection.step(-1, 0);
  assert.equal(selection.place(), true);
  assert.deepEqual(heard(), ["held", "aimed", "aimed", "aimed", "aimed", "placed"]);
  assert.deepEqual(game.run.line, [[1, 0, 4]]);
  assert.deepEqual([selection.held, selection.preview, selection.cursor], [null, null, { row: 0, col: 4 }]);
  assert.equal(selection.hold(1), false);
});

test("a piece that does not fit stays held, and one taken up afresh rests where it fits", (t) => {
  const { game, selection, heard } = openGame(t);
  game.command("place", [0, 4, 4]);
  selection.hold(1, { row: 4, col: 4 });
  assert.deepEqual([selection.preview.isLegal, selection.place(), selection.held], [false, false, 1]);
  selection.hold(2);
  assert.equal(selection.preview.isLegal, true);
  selection.release();
  selection.release();
  assert.deepEqual(heard(), ["placed", "held", "refused", "held", "released"]);
});

test("the preview names the lines that it would clear", (t) => {
  const { game, selection } = openGame(t);
  move(game, 9);
  selection.hold(0, { row: 0, col: 9 });
  assert.deepEqual(
    selection.preview.cleared.map(({ kind, row }) => [kind, row]),
    [["row", 0]],
  );
});

test("with nothing held, arrows explore and a jump takes up a piece; neither moves a dragged one", (t) => {
  const { selection, heard } = openGame(t);
  selection.step(1, -1);
  assert.deepEqual(selection.cursor, { row: 1, col: 0 });
  selection.jump(1);
  selection.jump(1);
  assert.deepEqual([selection.held, selection.spot], [0, { row: 4, col: 5 }]);
  selection.isDragging = true;
  selection.jump(-1);
  selection.step(1, 0);
  assert.deepEqual(heard(), ["explored", "held", "aimed"]);
});

test("a hint's spot stops being one when the piece is aimed elsewhere", (t) => {
  const { selection } = openGame(t);
  selection.hold(0, { row: 2, col: 2 }, { isHinted: true });
  selection.aim({ row: 2, col: 2 });
  assert.equal(selection.isHinted, true);
  selection.aim({ row: 2, col: 3 });
  assert.equal(selection.isHinted, false);
});

test("nothing can be held once the game is over", (t) => {
  const { game, selection } = openGame(t, { rules: CRAMPED });
  move(game);
  assert.deepEqual([game.run.over, selection.holdAny(), selection.hold(1)], [true, false, false]);
});
