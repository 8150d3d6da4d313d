import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EndlessProgress } from "../../frontend/sync/puzzles/endless-progress.js";
import { Replica } from "../../frontend/sync/replica.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { commands, FakeStorage, ids, newReplica, openStore, play, RULES } from "./support.js";

function deviceOf(format) {
  const file = new URL(`../formats/${format}/browser.json`, import.meta.url);
  return Object.assign(new FakeStorage(), JSON.parse(readFileSync(file)).localStorage);
}

const oldKeysIn = (device) => new SafeStorage(device).keys("").filter((key) => /^(setup-)?run:/.test(key));

/** As a tab of an earlier release saves a run. */
function saveAsOldTab(device, { summary: { allows, rewound, ...header }, confirmed }, touched, changes) {
  const storage = new SafeStorage(device);
  storage.set("rules:r1", RULES);
  storage.set("run:run", { header: { ...header, ...changes }, confirmed, ms: 0, touched, owner: "" });
}

for (const format of [1, 2]) {
  test(`format ${format}'s runs are converted once, into what replaying their logs gives`, () => {
    const device = deviceOf(format);
    const [store, count] = [openStore(device), oldKeysIn(device).length];
    assert.deepEqual([store.all().length, oldKeysIn(device)], [count, []]);
    const converted = { ...device };
    for (const { summary, confirmed } of store.all()) {
      const replayed = new Replica(summary, store.load(summary.run).edition.rules);
      for (const command of store.archive.read(summary.run)) replayed.extend(command);
      assert.deepEqual([summary, confirmed.run], [replayed.summary, replayed.run]);
      assert.equal(summary.allows.free_help, summary.kind !== "daily");
    }
    assert.deepEqual({ ...device }, converted);
  });

  test(`format ${format} opens from full storage, which keeps it for later`, () => {
    const [full, roomy] = [deviceOf(format), deviceOf(format)];
    full.limit(() => false);
    assert.deepEqual(openStore(full).all(), openStore(roomy).all());
    assert.deepEqual({ ...full }, { ...deviceOf(format) });
  });
}

test("format 2's endless standing and packed seeds are taken up", () => {
  const device = deviceOf(2);
  const [storage, store] = [new SafeStorage(device), openStore(device)];
  const { summary } = store.all().find(({ summary }) => summary.level);
  assert.deepEqual([summary.level, summary.first_tries], [3, 0]);

  const { header, ...rest } = new SafeStorage(deviceOf(2)).get(
    "setup-run:05e24a44-83e0-4109-8d48-8ec57a892188",
  );
  const seed = 2 ** 32 - 2 ** 21 + 32 * 10 + 12;
  storage.set(`setup-run:${header.run}`, { ...rest, header: { ...header, seed } });
  storage.set("endless", { level: 12, streak: 10, best: 15 });
  const endless = new EndlessProgress(storage);
  const figures = () => ["level", "first_tries", "best"].map((name) => endless.standing[name]);
  assert.deepEqual(figures(), [13, 10, 15]);
  endless.catchUp(store);
  const earlier = {
    run: "elsewhere",
    level: 3,
    first_tries: 0,
    result: "first-try",
    seq: 1,
    began: 5,
    until: 5,
  };
  endless.mergeFromServer({ before: { level: 3, first_tries: 0, best: 0, latest: null }, recent: [earlier] });
  assert.deepEqual(figures(), [14, 11, 15]);
});

test("an old race is not restarted or resumed, and an old fork with no hints has taken moves back", () => {
  const [device, replica] = [new FakeStorage(), newReplica()];
  saveAsOldTab(device, replica, 1, { mode: "pure", fork: { run: "source", seq: 2 } });
  assert.equal(openStore(device).load("run").summary.rewound, true);
  replica.confirmed.run.race = true;
  saveAsOldTab(device, replica, 2, { kind: "race" });
  const { allows } = openStore(device).load("run").summary;
  assert.deepEqual(allows, { restart: false, local_resume: false, free_help: true });
});

test("an old tab that plays on beside a new one loses no move, and neither does the new one", () => {
  const [device, old, log] = [new FakeStorage(), newReplica(), commands("a b c d")];
  const store = openStore(device);
  saveAsOldTab(device, old, 1);
  store.load("run");
  for (const command of log.slice(0, 3)) old.extend(command);
  store.archive.write("run", old.confirm(2));
  store.outbox.add("run", log[2]);
  saveAsOldTab(device, old, 2);
  const shown = store.load("run");
  assert.deepEqual([shown.confirmed.seq, ids(shown.pending), oldKeysIn(device)], [2, "c", []]);

  store.save(Object.assign(play(store, shown, log.slice(3)), { touched: 3 }));
  saveAsOldTab(device, old, 2);
  const reloaded = store.load("run");
  assert.deepEqual([reloaded.touched, ids(reloaded.pending), store.all().length], [3, "c d", 1]);
});
