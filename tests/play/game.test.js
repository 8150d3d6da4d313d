import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeStorage } from "../sync/support.js";
import { CRAMPED, move, openGame, SETUP } from "./support.js";

const cheers = (events) => events.filter(({ moment }) => moment?.passesBest).length;

test("a pause lets the piece go, takes no move, and outlasts the page, as resuming does", (t) => {
  const device = new FakeStorage();
  const { game, selection, heard } = openGame(t, { device, run: "run" });
  selection.hold(0);
  game.togglePause();
  assert.deepEqual(
    [selection.held, selection.hold(0), game.command("place", [0, 0, 0])],
    [null, false, false],
  );
  assert.deepEqual(heard(), ["held", "paused"]);

  const reloaded = openGame(t, { device, run: "run" }).game;
  assert.equal(reloaded.isPaused, true);
  reloaded.togglePause();
  assert.equal(openGame(t, { device, run: "run" }).game.isPaused, false);
  game.followClock();
  assert.deepEqual([game.isPaused, heard()], [false, ["paused"]]);
});

test("No hints takes no undo, redo or hint", (t) => {
  const { game } = openGame(t, { mode: "pure" });
  move(game, 3);
  for (const op of ["undo", "redo", "hint"])
    assert.deepEqual([game.can(op), game.command(op)], [false, false]);
});

test("passing the best is cheered once, and not again after a redo", (t) => {
  const { game, events } = openGame(t, { best: 50 });
  while (game.position.score <= 50) move(game);
  assert.deepEqual(
    [cheers(events), events.at(-1).moment.passesBest, game.notes.hasPassedBest],
    [1, true, true],
  );
  game.command("undo");
  game.command("redo");
  move(game, 3);
  assert.equal(cheers(events), 1);
});

test("a first game passes no best", (t) => {
  const { game, events } = openGame(t);
  move(game, 40);
  assert.ok(game.position.score > 50);
  assert.deepEqual([cheers(events), game.notes.hasPassedBest], [0, undefined]);
});

test("a star is told with the move that earns it, and never again", (t) => {
  const { game, events } = openGame(t);
  move(game, 20);
  assert.deepEqual(
    events.flatMap(({ stars }, index) => stars.map((star) => [index, star])),
    [
      [0, "first-piece"],
      [9, "first-line"],
    ],
  );
});

test("an ending is a win only for the run that holds the best, or a solved puzzle", (t) => {
  const lastMoment = (options) => {
    const { game, events } = openGame(t, options);
    move(game, Infinity);
    return events.at(-1).moment.kind;
  };
  assert.equal(lastMoment({ rules: CRAMPED }), "best-ending");
  assert.equal(lastMoment({ rules: CRAMPED, best: 9 }), "ending");
  assert.equal(lastMoment({ setup: SETUP }), "best-ending");
  assert.equal(lastMoment({ setup: { ...SETUP, goal: { kind: "lines", count: 1 } } }), "ending");
});

test("an ending that was supplied stays with its own run", (t) => {
  const { game, heard } = openGame(t);
  const { replica } = game;
  game.supplyEnding(() => ({ headline: "Gold" }));
  assert.deepEqual(heard(), ["status"]);
  game.openSetup(SETUP);
  assert.deepEqual(game.ending, {});
  game.open(replica);
  assert.deepEqual(game.ending, { headline: "Gold" });
});
