import assert from "node:assert/strict";
import { test } from "node:test";
import { OwnPuzzles } from "../../frontend/sync/puzzles/own-puzzles.js";
import { PuzzleMarks } from "../../frontend/sync/puzzles/puzzle-marks.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { FakeStorage } from "./support.js";

const open = (Kind) => new Kind(new SafeStorage(new FakeStorage()));
const run = (changes) => ({ outcome: "", hints: 0, undos: 0, restarts: 0, practice: false, ...changes });
const [FIRST, FAILED] = [{ outcome: "solved" }, { outcome: "failed" }];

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

test("changes to the own list show at once, and wait until the server has them", async () => {
  const [own, sent] = [open(OwnPuzzles), []];
  const codes = () => own.listed.map(({ code }) => code);
  own.add("a");
  own.dismiss("b");
  own.add("b");
  await own.send(async () => false);
  own.mergeFromServer(
    [
      { code: "b", created: 2 },
      { code: "c", created: 1 },
    ],
    ["b", "c"],
  );
  assert.deepEqual(codes(), ["a", "c"]);
  for (const _ of [1, 2]) await own.send(async (code, change) => sent.push(`${code} ${change}`) > 0);
  assert.deepEqual(sent, ["a add", "b dismiss"]);
  own.mergeFromServer([], ["a", "b", "c"]);
  assert.deepEqual(codes(), []);
  for (let number = 0; number <= 100; number++) own.add(`code ${number}`);
  assert.equal(codes().length, 100);
});

test("what a restore took from the own list is sent again once, with its age", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1000 });
  const [own, sent] = [open(OwnPuzzles), []];
  own.add("lost");
  own.dismiss("back");
  await own.send(async () => true);
  t.mock.timers.tick(500);
  own.mergeFromServer([{ code: "back", created: 1 }], ["back"]);
  assert.deepEqual(
    own.listed.map(({ code }) => code),
    ["lost"],
  );
  await own.send(async (...change) => sent.push(change.join(" ")) > 0);
  assert.deepEqual(sent, ["back dismiss 0", "lost add 500"]);
  own.mergeFromServer([], ["back"]);
  assert.deepEqual(own.listed, []);
});
