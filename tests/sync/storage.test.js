import assert from "node:assert/strict";
import { test } from "node:test";
import { SafeStorage } from "../../frontend/sync/storage.js";
import { FakeStorage } from "./support.js";

test("damage that still parses counts as missing", () => {
  const device = new FakeStorage();
  new SafeStorage(device).set("score", 123);
  assert.equal(new SafeStorage(device).get("score"), 123);
  for (const text of [device["blockfit:1:/score"].replace("123]", "124]"), "[1,", "7"]) {
    device["blockfit:1:/score"] = text;
    assert.equal(new SafeStorage(device).get("score"), undefined);
  }
});

test("what blocked or full storage refuses stays in memory, and is not called durable", () => {
  const full = new FakeStorage();
  full.limit(() => false);
  for (const storage of [new SafeStorage(null), new SafeStorage(full)]) {
    storage.set("move:a", 1);
    assert.deepEqual([storage.get("move:a"), storage.keys("move:")], [1, ["move:a"]]);
    assert.deepEqual([storage.isDurable("move:"), storage.isDurable("run:")], [false, true]);
  }
});

test("a value held in memory hides the older stored one, until a write succeeds", () => {
  const device = new FakeStorage();
  const storage = new SafeStorage(device);
  storage.set("key", 1);
  device.limit(() => false);
  storage.set("key", 2);
  assert.equal(storage.get("key"), 2);
  device.limit(() => true);
  storage.set("key", 3);
  assert.deepEqual([storage.get("key"), storage.isDurable("key")], [3, true]);
});

test("two games on one host neither see nor wipe each other's keys", () => {
  const device = new FakeStorage();
  const [outer, inner] = [new SafeStorage(device, "/"), new SafeStorage(device, "/inner/")];
  inner.set("move:a", 1);
  outer.set("move:b", 2);
  outer.wipe();
  assert.deepEqual([outer.get("move:b"), inner.get("move:a")], [undefined, 1]);
});

test("a tab from before a wipe stores nothing more", () => {
  const device = new FakeStorage();
  const older = new SafeStorage(device);
  new SafeStorage(device).wipe();
  older.set("move:a", 1);
  const newer = new SafeStorage(device);
  assert.deepEqual([older.isStale, newer.isStale, newer.keys("move:")], [true, false, []]);
});
