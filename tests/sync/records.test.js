import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY_RECORD } from "../../frontend/engine/rules/record.js";
import { Client } from "../../frontend/sync/client.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { commands, FakeStorage, hold, openStore, sessionOf } from "./support.js";

for (const [clean, left] of [
  [[5, 7], [5]],
  [
    [5, 6, 7],
    [5, 6, 7],
  ],
]) {
  test(`a hint from elsewhere leaves ${left.length} of ${clean.length} clean runs: progress goes, a star stays`, async (t) => {
    const [device, log] = [new FakeStorage(), commands("a ?x")];
    const replica = hold(openStore(device), commands("a b"), 1);
    const request = async ({ type, since }) =>
      type === "open" ? sessionOf(log, { commands: log.slice(since) }) : new Promise(() => {});
    const client = new Client(new SafeStorage(device), { request }, replica, {});
    t.after(() => client.stop());
    client.records.merge("dots", { ...EMPTY_RECORD, clean });
    client.reopen();
    await new Promise(setImmediate);
    assert.deepEqual(client.record.clean, left);
  });
}
