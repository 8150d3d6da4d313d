import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, FakeStorage, hold, newReplica, openOffline, openStore } from "./support.js";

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
