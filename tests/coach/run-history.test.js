import assert from "node:assert/strict";
import { test } from "node:test";
import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { fitsAnywhere } from "../../frontend/engine/rules/board.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { applyCommand, startRun } from "../../frontend/engine/rules/run.js";
import { judgedBy, logOf } from "./histories.js";
import { bruteDanger, canPlaceAll, carelessRun, everGetsRoom, follow, legalPlacements } from "./naive.js";
import { hostsPlanner } from "./planners.js";

// On a small board with few pieces, every claim can be checked by brute force.
const planner = hostsPlanner(6);
const { edition } = planner;

const judged = (seed, placements) => judgedBy(planner, seed, placements);

const STORIES = Array.from({ length: 120 }, (_, seed) => judged(seed, carelessRun(edition, seed).placements));

function marked(kind) {
  const found = STORIES.flatMap((runHistory) =>
    runHistory.marks.filter((mark) => mark.kind === kind).map((mark) => ({ ...mark, runHistory })),
  );
  assert.ok(found.length >= 5, `too few runs have a mark of ${kind}`);
  return found;
}

test("a blunder is the move that made a hand unplaceable, and the better line places it", () => {
  for (const { runHistory, index, better } of marked("blunder")) {
    const [before, after] = runHistory.positions.slice(index);
    assert.deepEqual([canPlaceAll(edition, before), canPlaceAll(edition, after)], [true, false]);
    assert.equal(follow(edition, before, better).drawn, before.drawn + 3);
  }
});

test("bad luck is a hand that no order could place when it was dealt", () => {
  for (const { runHistory, index, better } of marked("bad-luck"))
    assert.deepEqual([index % 3, canPlaceAll(edition, runHistory.positions[index]), better], [0, false, []]);
});

test("a risky hand has its true danger beside the coach's, which is at most half", () => {
  for (const { runHistory, index, better, danger, coachDanger } of marked("risky")) {
    assert.equal(danger, bruteDanger(edition, runHistory.positions[index + 3]));
    assert.equal(coachDanger, bruteDanger(edition, follow(edition, runHistory.positions[index], better)));
    assert.ok(danger >= 0.01 && coachDanger <= danger / 2);
  }
});

test("the stranded pieces of a lost hand are exactly those that no order makes room for", () => {
  for (const { runHistory, kind, index, stranded } of [...marked("blunder"), ...marked("bad-luck")]) {
    const lost = runHistory.positions[kind === "blunder" ? index + 1 : index];
    assert.deepEqual(
      stranded,
      lost.hand.filter((piece) => piece && !everGetsRoom(edition, lost, piece)),
    );
  }
});

test("a piece that a risky hand strands has no spot after it, and has one after the better moves", () => {
  const named = marked("risky").flatMap((mark) => mark.stranded.map((piece) => ({ ...mark, piece })));
  assert.ok(named.length >= 5);
  for (const {
    runHistory: { positions },
    index,
    better,
    piece,
  } of named) {
    const boards = [positions[index + 3].board, follow(edition, positions[index], better).board];
    assert.deepEqual(
      boards.map((board) => fitsAnywhere(edition, board, edition.pieces[piece])),
      [false, true],
    );
  }
});

test("the coach's own play is never a blunder or risky", () => {
  for (let seed = 0; seed < 10; seed++) {
    let [{ position }, placements] = [startRun(edition, "standard", seed), []];
    for (let hand = 0; hand < 8; hand++) {
      const plan = planner.plan(position).placements;
      placements = [...placements, ...plan];
      position = follow(edition, position, plan, seed);
    }
    assert.deepEqual(
      judged(seed, placements).marks.filter(({ kind }) => kind !== "bad-luck"),
      [],
    );
  }
});

test("a run is decided by its last mark, unless that is bad luck straight after a risky hand", () => {
  const endings = new Set();
  for (const { marks, decider } of STORIES) {
    const [before, last] = [marks.at(-2), marks.at(-1)];
    const wasInvited =
      last.kind === "bad-luck" && before?.kind === "risky" && before.index === last.index - 3;
    assert.deepEqual(decider, wasInvited ? before : last);
    endings.add(`${last.kind} by ${decider.kind}`);
  }
  assert.deepEqual([...endings].sort(), ["bad-luck by bad-luck", "bad-luck by risky", "blunder by blunder"]);
});

test("a run that can go on has no decider, even after a risky hand", () => {
  const { runHistory, index } = marked("risky").find(({ runHistory, index }) =>
    canPlaceAll(edition, runHistory.positions[index + 3]),
  );
  const unfinished = judged(STORIES.indexOf(runHistory), runHistory.placements.slice(0, index + 3));
  assert.equal(unfinished.marks.at(-1).kind, "risky");
  assert.equal(unfinished.decider, null);
});

test("a run with no placements is one hand with nothing to say", () => {
  const { handCount, marks, decider, seqs } = judged(1, []);
  assert.deepEqual(
    { handCount, marks, decider, seqs },
    { handCount: 1, marks: [], decider: null, seqs: [0] },
  );
});

test("through undos, redos, hints and restarts, each position is where the log stood at its seq", () => {
  const ops = [
    ...Array(9).fill("place"),
    ...Array(5).fill("undo"),
    ...Array(4).fill("redo"),
    "hint",
    "restart",
  ];
  for (let seed = 0; seed < 40; seed++) {
    const [log, runs] = [[], [startRun(edition, "standard", seed)]];
    for (let turn = 0; turn < 80; turn++) {
      const op = ops[roll(seed, 2 * turn) % ops.length];
      // With so few choices, a placement is often the very one that Redo would make.
      const placement = legalPlacements(edition, runs.at(-1).position)[roll(seed, 2 * turn + 1) % 2];
      const { run } = applyCommand(edition, runs.at(-1), op, placement);
      if (!run) continue;
      const [slot, row, col] = op === "place" ? placement : [];
      log.push({ seq: runs.length, op, slot, row, col });
      runs.push(run);
      const { positions, seqs } = new RunHistory(edition, seed, log);
      assert.deepEqual(positions.at(-1), run.position);
      assert.deepEqual(
        positions,
        seqs.map((seq) => runs[seq].position),
      );
    }
  }
});

test("a log with an illegal placement is refused", () => {
  assert.throws(() => new RunHistory(edition, 1, logOf([[0, 9, 9]])), /placement 1 /);
});
