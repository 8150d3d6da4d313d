import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, hints, openStore } from "./support.js";

test("a log reads back whole from any point, across chunks", () => {
  const { archive } = openStore();
  const start = commands("a b");
  const log = [...start, ...hints(248, start)];
  archive.write("run", log.slice(0, 130));
  archive.write("run", log.slice(120));
  for (const after of [0, 99, 100, 200, 250]) assert.deepEqual(archive.read("run", after), log.slice(after));
});

test("commands that do not join what is held are left out", () => {
  const { archive } = openStore();
  archive.write("run", commands("a"));
  archive.write("run", commands("y", commands("x")));
  assert.deepEqual(archive.read("run"), commands("a"));
});

test("another history replaces all that came after it, in later chunks too", () => {
  const { archive } = openStore();
  archive.write("run", hints(250));
  const other = [...hints(99), ...commands("x", hints(99))];
  archive.write("run", other);
  assert.deepEqual(archive.read("run"), other);
});
