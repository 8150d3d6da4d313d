import assert from "node:assert/strict";
import { test } from "node:test";
import { CRAMPED, move, openGame, SETUP } from "./support.js";

const CHALLENGE = { extras: { target: 90, challenger: "Tile Owl" } };
const RACE = { kind: "race", extras: { race: { left: 60_000 } } };

/** The actions that ask first. */
const asked = (game, isByKey = false) =>
  ["new", "restart", "undo", "hint"].filter((action) => game.kind.question(game, action, isByKey)).join(" ");

test("solo play asks only while it is under way, except for the restart key", (t) => {
  const { game } = openGame(t);
  assert.equal(asked(game), "");
  move(game);
  assert.equal(asked(game), "new restart");
  const ended = openGame(t, { rules: CRAMPED }).game;
  move(ended);
  assert.deepEqual([asked(ended), asked(ended, true)], ["", "restart"]);
});

test("a restart is another run on the same deal, as practice, and is not paused", (t) => {
  const { game, heard } = openGame(t);
  move(game, 2);
  game.togglePause();
  const { replica } = game;
  game.kind.restart(game);
  assert.deepEqual(heard().slice(-2), ["opened", "restarted"]);
  assert.deepEqual([game.run.seed, game.run.practice, game.run.line, game.isPaused], [7, true, [], false]);
  assert.deepEqual([replica.run.line.length, replica.run.hints], [2, 0]);
});

test("a new game keeps the mode only if the player chose it, and is solo play", (t) => {
  for (const [options, title] of [
    [{}, "Dots · No hints"],
    [RACE, "Dots"],
    [CHALLENGE, "Dots"],
  ]) {
    const { game } = openGame(t, { mode: "pure", ...options });
    game.kind.newGame(game);
    assert.deepEqual([game.kind.title(game), game.extras], [title, undefined]);
  }
});

test("a daily asks before any help while it could be posted, and a restart counts as a hint", (t) => {
  const { game } = openGame(t, {
    kind: "daily",
    allows: { restart: true, local_resume: true, free_help: false },
  });
  move(game);
  const { replica } = game;
  assert.deepEqual([game.kind.title(game), asked(game)], ["Dots · Daily", "new restart undo hint"]);
  assert.match(game.kind.question(game, "restart")[1], /could no longer be ranked/);
  game.kind.restart(game);
  assert.deepEqual([replica.run.hints, game.kind.title(game)], [1, "Dots"]);
  game.open(replica);
  assert.equal(asked(game), "new restart");
});

test("leaving a race asks even before a move, until its time is up", (t) => {
  const { game } = openGame(t, RACE);
  assert.equal(game.kind.question(game, "new")[0], "Leave the race?");
  assert.ok(game.extras.live);
  game.note({ extrasAt: Date.now() - 120_000 });
  assert.equal(game.extras.live, undefined);
  assert.deepEqual([game.kind.title(game), asked(game)], ["Dots · Race", ""]);
});

test("a challenge keeps its score to beat through a restart", (t) => {
  const { game } = openGame(t, CHALLENGE);
  move(game);
  game.kind.restart(game);
  const { run, target, challenger } = game.extras;
  assert.deepEqual([run, target, challenger, game.run.practice], [game.replica.id, 90, "Tile Owl", true]);
});

test("a puzzle never asks, restarts within its own run, and has no ending of the usual sort", (t) => {
  const { game, heard } = openGame(t, { setup: SETUP });
  const { replica } = game;
  move(game);
  assert.deepEqual([asked(game, true), game.kind.ending], ["", null]);
  game.togglePause();
  game.kind.restart(game);
  assert.deepEqual(heard(), ["placed", "paused", "restarted"]);
  assert.deepEqual([game.replica, game.run.restarts, game.isPaused], [replica, 1, false]);
});
