/** Notes in this browser how each puzzle on the game page goes, so that the map is right before the server knows. */

import { encodeSetup } from "../../engine/rules/setup-code.js";
import { readJson, storage } from "../../lib/site.js";
import { endlessStartOf } from "../../sync/puzzles/endless-progress.js";
import { PuzzleMarks } from "../../sync/puzzles/puzzle-marks.js";
import { endless, learnEndless, refreshEndless } from "./endless.js";

/** @import {PuzzleChapter} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

export const marks = new PuzzleMarks(storage);

/**
 * @param {Game} game
 * @returns {() => PuzzleChapter | undefined} The chapter that the position on show was the first to finish.
 */
export function followProgress(game) {
  let noted = "";
  let finishedAt = "";

  function note() {
    const { replica } = game;
    const { id, summary, edition, run, next } = replica;
    if (!run.setup || next.seq === 1 || noted === `${id} ${next.prev}`) return;
    noted = `${id} ${next.prev}`;
    if (run.outcome === "solved") marks.noteGoalMet(run.setup.goal.kind);
    if (endlessStartOf(summary)) return endless.note(replica);
    if (!run.setup.pieces) return;
    const code = encodeSetup(summary.revision, edition.rules, run.setup);
    const codes = game.notes.puzzle?.chapter?.codes ?? [];
    const wasFinished = marks.of(codes).every(Boolean);
    marks.note(code, id, run);
    if (!wasFinished && marks.of(codes).every(Boolean)) finishedAt = noted;
    if (game.notes.puzzle?.source === "journey") marks.latest = code;
  }

  const { puzzle } = readJson("boot");
  learnEndless(puzzle?.endless);
  if (puzzle?.chapter?.solved) marks.mergeFromServer(puzzle.chapter.solved);
  note();
  game.on(note);
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden || !endlessStartOf(game.replica.summary)) return;
    await refreshEndless();
    game.refresh();
  });
  return () => {
    const { id, next } = game.replica;
    return finishedAt === `${id} ${next.prev}` ? game.notes.puzzle?.chapter : undefined;
  };
}
