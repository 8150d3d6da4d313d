/** Notes in this browser how each puzzle on the game page goes, so that the map is right before the server knows. */

import { encodeSetup } from "../../engine/rules/setup-code.js";
import { readJson, storage } from "../../lib/site.js";
import { endlessStartOf } from "../../sync/puzzles/endless-progress.js";
import { PuzzleMarks } from "../../sync/puzzles/puzzle-marks.js";
import { endless, learnEndless, refreshEndless } from "./endless.js";

/** @import {Game} from "../../play/game.js" */

export const marks = new PuzzleMarks(storage);

/** @param {Game} game */
export function followProgress(game) {
  let noted = "";

  function note() {
    const { replica } = game;
    const { id, summary, edition, run, next } = replica;
    if (!run.setup || next.seq === 1 || noted === `${id} ${next.prev}`) return;
    noted = `${id} ${next.prev}`;
    if (run.outcome === "solved") marks.noteGoalMet(run.setup.goal.kind);
    if (endlessStartOf(summary)) return endless.note(replica);
    const code = encodeSetup(summary.revision, edition.rules, run.setup);
    marks.note(code, id, run);
    if (game.notes.puzzle?.source === "journey") marks.latest = code;
  }

  learnEndless(readJson("boot").puzzle?.endless);
  note();
  game.on(note);
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden || !endlessStartOf(game.replica.summary)) return;
    await refreshEndless();
    game.refresh();
  });
}
