import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../frontend/sync/client.js";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { FakeStorage, newReplica } from "./support.js";

for (const [message, notices] of [
  ["No room on the disk of the server.", 1],
  ["The database could not save that just now.", 0],
]) {
  test(`the player gets ${notices} notice of: ${message}`, async (t) => {
    const request = async () => ({ type: "refused", code: "unavailable", message });
    const client = new Client(new SafeStorage(new FakeStorage()), { request }, newReplica(), {});
    t.after(() => client.stop());
    client.onNotice = t.mock.fn();
    client.play("place", [0, 4, 4]);
    client.reopen();
    await client.untilTried();
    assert.deepEqual([client.saveState, client.onNotice.mock.callCount()], ["local", notices]);
  });
}
