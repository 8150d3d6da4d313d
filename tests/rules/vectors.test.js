/** Every vector through the JavaScript engine. test_vectors.py does the same for Python. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { boardRows } from "../../frontend/engine/rules/board.js";
import { drawPiece, roll } from "../../frontend/engine/rules/deal.js";
import { recordedMoves, rivalPositions } from "../../frontend/engine/rules/match.js";
import { isOver, place } from "../../frontend/engine/rules/position.js";
import { EDITIONS } from "../support/editions.js";
import { Player } from "./player.js";

function testEachCase(file, sentence, check) {
  const lines = readFileSync(new URL(`vectors/${file}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  lines.forEach((line, index) => {
    const vector = JSON.parse(line);
    test(`${sentence} (${file}.jsonl:${index + 1})`, () => check(vector, EDITIONS[vector.edition]));
  });
}

const withoutHues = (rows) => rows.map((row) => row.replace(/[^.]/g, "#"));

function asVector(edition, position) {
  const { calm: _, targets: _targets, board, ...rest } = position;
  return { ...rest, board: withoutHues(boardRows(edition, board)), over: isOver(edition, position) };
}

testEachCase(
  "deals",
  "a seed deals the listed rolls and pieces",
  ({ seed, score, rolls, pieces }, edition) => {
    assert.deepEqual(
      rolls.map((_, draw) => roll(seed, draw)),
      rolls,
    );
    assert.deepEqual(
      pieces.map((_, draw) => drawPiece(edition, seed, draw, score)),
      pieces,
    );
  },
);

testEachCase("placements", "a placement leads to the listed position", (vector, edition) => {
  const before = { ...vector.before, board: vector.before.board.join(""), calm: 0, targets: [] };
  const outcome = place(edition, vector.seed, before, vector.move);
  assert.deepEqual(asVector(edition, before), vector.before);
  assert.deepEqual(outcome && asVector(edition, outcome.position), vector.after);
});

testEachCase("runs", "a run has the listed refusals, states and record", checkRun);
testEachCase("setups", "a run on a setup has the listed refusals and states, and no record", checkRun);
testEachCase("things", "a run among things has the listed refusals and states", checkRun);
testEachCase("matches", "a match has the listed refusals, states and record", checkRun);

testEachCase("rivals", "a log gives the listed rival and scores", (vector, edition) => {
  const { seed, hands, moves } = vector;
  const log = vector.log.map((each) =>
    Array.isArray(each) ? { op: "place", slot: each[0], row: each[1], col: each[2] } : { op: each },
  );
  assert.deepEqual(recordedMoves(log, hands), moves);
  const scoresOf = (moves) =>
    rivalPositions(edition, seed, { hands, rival: { kind: "self", moves } }).map(({ score }) => score);
  assert.deepEqual(scoresOf(moves), vector.scores);
  assert.throws(() => scoresOf([...moves, vector.illegal]), /illegal/);
});

function checkRun(vector, edition) {
  const player = new Player(edition).start(vector.seed, vector.mode, {
    setup: vector.setup,
    match: vector.hands && { hands: vector.hands },
  });
  const refused = {};
  const states = {};
  vector.commands.forEach((command, index) => {
    const code = player.attempt(command);
    if (code) refused[index] = code;
    if (!vector.states[index]) return;
    const state = { ...player.state, board: withoutHues(player.state.board) };
    states[index] = Object.fromEntries(Object.keys(vector.states[index]).map((name) => [name, state[name]]));
  });
  assert.deepEqual(refused, vector.refused);
  assert.deepEqual(states, vector.states);
  const { best, finished, stars } = player.record;
  assert.deepEqual({ best, finished: finished.length, stars }, vector.record);
}
