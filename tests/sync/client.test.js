import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../frontend/static/sync/client.js";
import { SafeStorage } from "../../frontend/static/sync/storage.js";
import { commands, FakeStorage, hold, newReplica, openStore } from "./support.js";

/** A tab whose every message fails. */
function openOffline(t, device) {
  const asked = [];
  const request = (message) => Promise.reject(new Error(`message ${asked.push(message)} failed`));
  const client = new Client(new SafeStorage(device), { request }, newReplica(), {});
  t.after(() => client.stop());
  return { client, asked };
}

test("a move is in storage by the time that the page can show it", (t) => {
  const device = new FakeStorage();
  const { run } = openOffline(t, device).client.play("place", [0, 4, 4]);
  assert.deepEqual(openStore(device).load("run").run, run);
});

test("the unsent runs of closed tabs are sent too", (t) => {
  const device = new FakeStorage();
  hold(openStore(device), commands("a"), 0, newReplica("left"));
  const { client, asked } = openOffline(t, device);
  client.reopen();
  assert.deepEqual(
    asked.map(({ run }) => run),
    ["run", "left"],
  );
});

for (const [state, device] of [
  ["local", new FakeStorage()],
  ["unavailable", null],
]) {
  test(`moves that the server missed are ${state} where storage ${device ? "works" : "is blocked"}`, async (t) => {
    const { client } = openOffline(t, device);
    client.play("place", [0, 4, 4]);
    assert.equal(client.saveState, "saving");
    client.reopen();
    await new Promise(setImmediate);
    assert.equal(client.saveState, state);
  });
}
