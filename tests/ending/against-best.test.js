import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY_RECORD } from "../../frontend/engine/rules/record.js";
import { bestWords, standingOf, standingWords } from "../../frontend/play/ending/against-best.js";
import { summarise } from "../../frontend/play/ending/run-summary.js";
import { legalPlacements } from "../coach/naive.js";
import { FakeStorage, newReplica, openOffline } from "../sync/support.js";

function browser(t, best, replica = newReplica()) {
  const { client } = openOffline(t, new FakeStorage(), replica);
  client.records.merge(replica.summary.edition, { ...EMPTY_RECORD, mode_bests: { standard: best } });
  return client;
}

function move(client, count) {
  const { replica } = client;
  for (let made = 0; made < count; made++)
    client.play("place", legalPlacements(replica.edition, replica.run.position)[0]);
  return replica.run.position.score;
}

function standing({ replica: { id, edition, run, pending }, store, best }) {
  const { peaks } = summarise(edition, run, pending);
  const { kind, beaten } = standingOf(run.position.score, best, store.notesOf(id), peaks);
  return [kind, beaten];
}

test("a first game, a new best, a tie and a lower score are told apart", (t) => {
  const score = move(browser(t, 0), 5);
  for (const [best, expected] of [
    [0, ["first", 0]],
    [3, ["new", 3]],
    [score - 1, ["new", score - 1]],
    [score, ["tied", undefined]],
    [score + 1, ["short", undefined]],
  ]) {
    const client = browser(t, best);
    move(client, 5);
    assert.deepEqual(standing(client), expected);
  }
});

test("a best that was undone is still the game's own", (t) => {
  const client = browser(t, 3);
  move(client, 5);
  client.play("undo");
  assert.deepEqual(standing(client), ["undone", undefined]);
  client.play("redo");
  assert.deepEqual(standing(client), ["new", 3]);
});

test("another device does not take the game's own score for an old best or a tie", (t) => {
  const first = browser(t, 3);
  const second = browser(t, move(first, 5), first.replica);
  assert.deepEqual(standing(second), ["best", undefined]);
  move(second, 1);
  assert.deepEqual(standing(second), ["new", undefined]);
});

test("a game remembers only the stars that it was the first to earn", (t) => {
  const client = browser(t, 0);
  const stars = () => client.store.notesOf(client.replica.id).stars ?? [];
  move(client, 2);
  assert.deepEqual(stars(), ["first-piece"]);
  client.newGame();
  move(client, 1);
  assert.deepEqual(stars(), []);
});

test("each mode is told in its own measure, and practice is named", () => {
  const said = (found, mode, practice) => Object.values(standingWords(found, { mode, practice })).join(" / ");
  assert.equal(said({ kind: "short", value: 1, best: 9 }, "zen"), "1 calm move / 8 short of your best");
  assert.equal(said({ kind: "new", value: 5, best: 5, beaten: 3 }, "hunt"), "New best! / Combo of 5");
  assert.equal(
    said({ kind: "new", value: 1300, best: 1300, beaten: 1200 }, "standard", true),
    "New best, in practice! / Your old best was 1,200.",
  );
  assert.equal(said(standingOf(0, 0, {}, []), "hunt"), "No combo yet / Clear a line to start one.");
});

test("a Zen game with no best speaks of calm moves", () => {
  const words = standingWords(standingOf(0, 0, {}), { mode: "zen", practice: false });
  assert.deepEqual(words, { headline: "0 calm moves", detail: "" });
});

test("behind More, the best is given as a plain fact", () => {
  assert.equal(bestWords({ kind: "first", best: 9, beaten: 0 }), "Your best is 9.");
  assert.equal(bestWords({ kind: "new", best: 9, beaten: 3 }), "Your best rose from 3 to 9.");
  assert.equal(bestWords({ kind: "undone", best: 9 }), "Your best is 9, from earlier in this game.");
  assert.equal(bestWords({ kind: "none", best: 0 }), "");
});
