import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, FakeStorage, ids, openStore } from "./support.js";

test("two tabs' commands for the same seq are both kept, and leave one at a time", () => {
  const device = new FakeStorage();
  const [one, other] = [openStore(device).outbox, openStore(device).outbox];
  one.add("run", commands("a")[0]);
  other.add("run", commands("b")[0]);
  assert.equal(ids(one.list("run")), "a b");
  one.remove("run", commands("a")[0]);
  assert.equal(ids(other.list("run")), "b");
});

test("each run has its own commands, and a damaged one takes no other with it", () => {
  const device = new FakeStorage();
  const { outbox } = openStore(device);
  for (const command of commands("a b")) outbox.add("run", command);
  outbox.add("run2", commands("c")[0]);
  assert.deepEqual([...outbox.runs()], ["run", "run2"]);
  device["blockfit:1:/move:run:2:b"] = "damaged";
  assert.equal(ids(outbox.list("run")), "a");
  assert.equal(device.getItem("blockfit:1:/move:run:2:b"), null);
});
