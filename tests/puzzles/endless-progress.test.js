import assert from "node:assert/strict";
import { test } from "node:test";
import { EndlessProgress } from "../../frontend/sync/puzzles/endless-progress.js";
import { NEWCOMER } from "../../frontend/sync/puzzles/endless-standing.js";
import { Replica } from "../../frontend/sync/replica.js";
import { RunStore } from "../../frontend/sync/run-store.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { FakeStorage, RULES } from "../sync/support.js";

const SETUP = {
  board: ["#########.", ...Array(9).fill(".".repeat(10))],
  pieces: ["dot"],
  goal: { kind: "lines", lines: 1 },
};
const [SOLVE, FAIL] = [
  [0, 9],
  [5, 5],
].map(([row, col]) => ({ op: "place", slot: 0, row, col }));
const [HINT, UNDO] = [{ op: "hint" }, { op: "undo" }];

function openBrowser() {
  const storage = new SafeStorage(new FakeStorage());
  const [store, endless] = [new RunStore(storage), new EndlessProgress(storage)];
  let made = 0;
  return {
    store,
    endless,
    figures: () => ["level", "first_tries", "best"].map((name) => endless.standing[name]).join(),
    make(fields = { level: endless.standing.level, first_tries: endless.standing.first_tries }) {
      const summary = { run: `run ${made++}`, edition: "dots", revision: "r1", mode: "standard", seed: 0 };
      const replica = new Replica({ ...summary, setup: SETUP, practice: false, ...fields }, RULES);
      store.save(replica);
      return replica;
    },
    play(replica, commands, isNoted = true) {
      for (const command of commands) {
        assert.ok(replica.extend({ ...replica.next, id: `c${replica.next.seq}`, ms: 0, ...command }));
        store.addNewest(replica);
        if (isNoted) endless.note(replica);
      }
      return replica;
    },
  };
}

const served = (...recent) => ({ before: NEWCOMER, recent });
const elsewhere = (level, first_tries, result, began = Date.now() + 1000) => {
  return { run: `elsewhere ${level}`, level, first_tries, result, seq: 1, began, until: began };
};

test("the level and best follow the results as the server's do", () => {
  const { make, play, figures } = openBrowser();
  const tries = [[SOLVE], [SOLVE], [SOLVE, UNDO], [HINT, SOLVE], [SOLVE], [FAIL]];
  const results = tries.map((commands) => play(make(), commands) && figures());
  assert.deepEqual(results, ["4,1,1", "5,2,2", "6,3,3", "6,0,3", "7,1,3", "5,0,3"]);
});

test("after an old solved puzzle comes the one that the player is at, which costs nothing", () => {
  const { make, play, figures, endless, store } = openBrowser();
  const old = play(make(), [SOLVE]);
  assert.equal(endless.openIn(store), undefined);
  const waiting = make();
  endless.note(old);
  assert.deepEqual([endless.openIn(store).id, figures()], [waiting.id, "4,1,1"]);
  play(waiting, [HINT]);
  assert.deepEqual([endless.openIn(store).id, figures()], [waiting.id, "4,0,1"]);
});

test("a stale tab's puzzle takes nothing away, and is not offered again", () => {
  const { make, play, figures, endless, store } = openBrowser();
  const stale = make();
  endless.mergeFromServer(served(elsewhere(13, 10, "first-try", 5)));
  assert.equal(endless.openIn(store), undefined);
  play(stale, [FAIL]);
  assert.equal(figures(), "14,11,11");
});

test("a lower device, an old page and a restored server take nothing away", () => {
  const { make, play, figures, endless } = openBrowser();
  for (let count = 0; count < 4; count++) play(make(), [SOLVE]);
  for (const known of [served(), served(elsewhere(3, 0, "failed")), served(elsewhere(4, 1, "open"))]) {
    endless.mergeFromServer(known);
    assert.equal(figures(), "7,4,4");
  }
  endless.mergeFromServer(served(elsewhere(7, 4, "failed")));
  assert.equal(figures(), "5,0,4");
});

test("more tries than are kept lose nothing", () => {
  const { make, play, figures, endless } = openBrowser();
  for (let count = 0; count < 205; count++) play(make(), [SOLVE]);
  endless.mergeFromServer(served(elsewhere(3, 0, "failed", 5)));
  assert.equal(figures(), "20,205,205");
});
