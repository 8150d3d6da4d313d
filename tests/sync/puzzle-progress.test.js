import assert from "node:assert/strict";
import { test } from "node:test";
import { EndlessStanding, isEndless, seedAt } from "../../frontend/static/sync/endless-standing.js";
import { MOST_WAITING, OwnPuzzles } from "../../frontend/static/sync/own-puzzles.js";
import { PuzzleMarks } from "../../frontend/static/sync/puzzle-marks.js";
import { SafeStorage } from "../../frontend/static/sync/storage.js";
import { FakeStorage } from "./support.js";

const open = (Kind) => new Kind(new SafeStorage(new FakeStorage()));
const run = (changes) => ({ outcome: "", hints: 0, undos: 0, restarts: 0, practice: false, ...changes });
const [FIRST, HELPED, FAILED] = [
  { outcome: "solved" },
  { outcome: "solved", hints: 1 },
  { outcome: "failed" },
];
const figures = ({ now: { level, streak, best } }) => [level, streak, best];

/** Begins the next endless puzzle, and returns a way to take it to other states. */
function begin(endless, id) {
  const summary = { seed: seedAt(endless.next), setup: {} };
  assert.ok(isEndless(summary));
  endless.note({ id, summary, run: run(), next: { seq: 1 } });
  return (state) => endless.note({ id, summary, run: run(state), next: { seq: 3 } });
}

test("a mark only rises, and only the first run on a puzzle can earn the better one", () => {
  const marks = open(PuzzleMarks);
  marks.note("a", "one", run());
  marks.note("a", "one", run(FIRST));
  marks.note("a", "one", run({ undos: 1 }));
  marks.note("b", "two", run(FAILED));
  marks.note("b", "three", run(FIRST));
  marks.note("c", "four", run(FIRST));
  marks.mergeFromServer({ a: 0, c: 1, d: 0 });
  marks.note("d", "five", run(FIRST));
  const held = Object.fromEntries([...marks.all()].map(([code, { mark }]) => [code, mark]));
  assert.deepEqual(held, { a: 2, b: 1, c: 1, d: 1 });
});

test("the endless level and best follow the results as the server's do", () => {
  const endless = open(EndlessStanding);
  const tries = [[FIRST], [FIRST], [FIRST, { undos: 1 }], [HELPED], [FIRST], [FAILED]];
  const results = tries.map((states, number) => {
    states.forEach(begin(endless, `run ${number}`));
    return figures(endless).join();
  });
  assert.deepEqual(results, ["3,1,1", "4,2,2", "5,3,3", "4,0,3", "5,1,3", "3,0,3"]);
});

test("skipping an endless puzzle counts against the level, and going back to it changes nothing", () => {
  const endless = open(EndlessStanding);
  begin(endless, "solved")(FIRST);
  const skipped = begin(endless, "skipped");
  begin(endless, "latest");
  skipped(FIRST);
  assert.deepEqual(figures(endless), [1, 0, 1]);
});

test("another device's endless results are taken, unless this one has later ones", () => {
  const endless = open(EndlessStanding);
  for (const id of ["one", "two"]) begin(endless, id)(FIRST);
  const served = { level: 9, streak: 5, best: 7, isOpen: false, mark: 2 };
  endless.mergeFromServer({ ...served, run: "one" }, false);
  endless.mergeFromServer({ ...served, run: "elsewhere" }, true);
  assert.deepEqual(figures(endless), [4, 2, 7]);
  endless.mergeFromServer({ ...served, run: "elsewhere" }, false);
  assert.deepEqual(figures(endless), [9, 5, 7]);
});

test("changes to the own list show at once, and wait until the server has them", async () => {
  const [own, sent] = [open(OwnPuzzles), []];
  const codes = () => own.listed.map(({ code }) => code);
  own.add("a");
  own.dismiss("b");
  own.add("b");
  await own.send(async () => false);
  own.mergeFromServer([{ code: "b" }, { code: "c" }]);
  assert.deepEqual(codes(), ["a", "c"]);
  for (const _ of [1, 2]) await own.send(async (...change) => sent.push(change.join(" ")) > 0);
  assert.deepEqual(sent, ["a add", "b dismiss"]);
  own.mergeFromServer([]);
  assert.deepEqual(codes(), []);
  for (let number = 0; number <= MOST_WAITING; number++) own.add(`code ${number}`);
  assert.equal(codes().length, MOST_WAITING);
});
