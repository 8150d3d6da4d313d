import assert from "node:assert/strict";
import { test } from "node:test";
import { comboOf, isPassingBest, momentOf } from "../../frontend/board/moment.js";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { cueFor } from "../../frontend/play/status/cues.js";

/** Each board is five squares wide, and an upright bar of four lands in its top-left corner. */
const BOARDS = {
  plain: "..... ..... ..... ..... .....",
  line: ".aaaa ..... ..... ..... .....",
  double: ".aaaa .aaaa ..... ..... .....",
  cross: ".aaaa ..... ..... ..... aa...",
  triple: ".aaaa .aaaa ..... ..... aa...",
  many: ".aaaa .aaaa .aaaa ..... aa...",
  emptied: "..... ..... ..... ..... a....",
};

function momentOn(board, { streak = 0, cap = 5, grace, ...news } = {}) {
  const edition = buildEdition({
    id: "test",
    size: 5,
    pieces: [{ id: "bar", shape: ["#", "#", "#", "#"], weights: [1] }],
    line_bonus: Array(5).fill(10),
    streak_cap: cap,
    streak_grace: grace,
    tiers: [0],
  });
  const before = { ...startingPosition(edition, 1), board: board.replaceAll(" ", ""), streak, grace };
  return momentOf(edition, place(edition, 1, before, [0, 0, 0]), news);
}

test("each kind of clear is its own moment, and the rarer weighs more", () => {
  const moments = Object.values(BOARDS).map((board) => momentOn(board));
  assert.deepEqual(
    moments.map(({ kind }) => kind),
    Object.keys(BOARDS),
  );
  assert.deepEqual(
    moments.map(({ weight }) => weight),
    [0, 1, 2, 2, 3, 4, 5],
  );
});

test("a combo multiplies only where the edition pays for it, and only up to the cap", () => {
  const pick = ({ kind, multiplier }) => [kind, multiplier];
  assert.deepEqual(pick(momentOn(BOARDS.line, { streak: 1 })), ["combo", 2]);
  assert.deepEqual(pick(momentOn(BOARDS.line, { streak: 8 })), ["combo", 5]);
  assert.deepEqual(pick(momentOn(BOARDS.line, { streak: 8, cap: 1 })), ["combo", 1]);
  assert.deepEqual(pick(momentOn(BOARDS.plain, { streak: 8 })), ["plain", 1]);
});

test("a live combo shows only a multiplier that was paid, and one clear counts only with a grace", () => {
  const shown = (rules, position, isPaid) => {
    const combo = comboOf({ rules }, position, isPaid);
    return combo && [combo.length, combo.multiplier, combo.grace];
  };
  const graceful = { streak_cap: 5, streak_grace: 2 };
  assert.deepEqual(shown({ streak_cap: 1 }, { streak: 4 }), [4, 1, 0]);
  assert.deepEqual(shown({ streak_cap: 5 }, { streak: 4 }), [4, 4, 0]);
  assert.deepEqual(shown({ streak_cap: 5 }, { streak: 4 }, false), [4, 1, 0]);
  assert.deepEqual(shown(graceful, { streak: 9, grace: 1 }), [9, 5, 1]);
  assert.deepEqual(shown(graceful, { streak: 1, grace: 2 }), [1, 1, 2]);
  assert.equal(shown({ streak_cap: 5 }, { streak: 1 }), null);
  assert.equal(shown(graceful, { streak: 0, grace: 0 }), null);
});

test("a combo grows hotter at three, five and ten", () => {
  const heats = [0, 1, 2, 3, 4, 8, 9, 50].map((streak) => momentOn(BOARDS.line, { streak }).heat);
  assert.deepEqual(heats, [1, 1, 2, 2, 3, 3, 4, 4]);
});

test("a move that a grace lets pass is no combo, and is multiplied by nothing", () => {
  const { kind, streak, multiplier, heat } = momentOn(BOARDS.plain, { streak: 4, grace: 2 });
  assert.deepEqual([kind, streak, multiplier, heat], ["plain", 4, 1, 0]);
});

test("of several things at once the rarest leads, and the board still shows its clear", () => {
  const cases = [
    ["double", { streak: 2 }, "double"],
    ["triple", { earnsStar: true, streak: 2 }, "star"],
    ["many", { earnsStar: true }, "many"],
    ["emptied", { earnsStar: true, streak: 2 }, "emptied"],
    ["emptied", { earnsStar: true, passesBest: true }, "best"],
    ["cross", { earnsStar: true, isOver: true }, "ending"],
    ["plain", { passesBest: true, isOver: true, holdsBest: true }, "best-ending"],
  ];
  for (const [clear, news, kind] of cases) {
    const moment = momentOn(BOARDS[clear], news);
    assert.deepEqual([moment.kind, moment.clear], [kind, clear]);
  }
});

test("a best is passed by going beyond it, and not by drawing level", () => {
  assert.equal(isPassingBest("standard", 98, 101, 100, {}), true);
  assert.equal(isPassingBest("standard", 98, 100, 100, {}), false);
  assert.equal(isPassingBest("standard", 100, 104, 100, { met: { best: 100 } }), true);
  assert.equal(isPassingBest("hunt", 3, 4, 3, { met: { best: 3 } }), true);
});

test("a run never passes a best of its own", () => {
  const cases = {
    "the next placement": [101, 105, 101, { best: 101 }],
    "a redo": [98, 101, 101, { best: 101 }],
    "a better move after an undo": [98, 120, 101, { best: 101 }],
    "a best set on another device": [300, 304, 300, {}],
    "a best passed on another device": [300, 304, 300, { met: { best: 100 } }],
  };
  for (const [name, values] of Object.entries(cases))
    assert.equal(isPassingBest("standard", ...values), false, name);
});

test("no best, or that of a game barely begun, is not worth passing", () => {
  assert.equal(isPassingBest("standard", 0, 4, 0, {}), false);
  assert.equal(isPassingBest("standard", 7, 12, 9, {}), false);
  assert.equal(isPassingBest("hunt", 1, 2, 1, { met: { best: 1 } }), false);
  assert.equal(isPassingBest("zen", 3, 4, 3, { met: { best: 3 } }), false);
});

test("every moment has its own tune and its own vibration", () => {
  const others = [{ streak: 1 }, { earnsStar: true }, { passesBest: true }, { isOver: true }];
  const cues = [
    ...Object.values(BOARDS).map((board) => momentOn(board)),
    ...[...others, { isOver: true, holdsBest: true }].map((news) => momentOn(BOARDS.line, news)),
  ].map(cueFor);
  for (const part of ["tune", "buzz"])
    assert.equal(new Set(cues.map((cue) => JSON.stringify(cue[part]))).size, 12, part);
});

test("a rarer clear sounds and vibrates for longer", () => {
  const cues = ["plain", "line", "double", "triple", "many", "emptied"].map((clear) =>
    cueFor(momentOn(BOARDS[clear])),
  );
  const sounds = cues.map(({ tune, gap, ring }) => tune.length * gap + ring);
  const buzzes = cues.map(({ buzz }) => buzz.reduce((sum, ms) => sum + ms));
  for (const lengths of [sounds, buzzes])
    assert.ok(
      lengths.slice(1).every((length, index) => length > lengths[index]),
      `${lengths}`,
    );
});

test("a combo rises with the streak, and stops before it is shrill", () => {
  const top = (streak) => Math.max(...cueFor(momentOn(BOARDS.line, { streak })).tune.flat());
  assert.ok(top(0) < top(1) && top(1) < top(4));
  assert.equal(top(20), top(200));
});
