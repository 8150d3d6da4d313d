/** Notes in this browser how each puzzle on the game page goes, so that the map is right before the server knows. */

import { encodeSetup } from "../../rules/setup-code.js";
import { PuzzleMarks } from "../../sync/puzzle-marks.js";
import { readJson, storage } from "../site.js";
import { endless, endlessStanding, isEndless } from "./endless.js";

/** @import {Game} from "../game.js" */

export const marks = new PuzzleMarks(storage);

/** @param {Game} game */
export function followProgress(game) {
  let noted = "";

  function note() {
    const { replica, store } = game.client;
    const { id, summary, edition, run, next } = replica;
    if (!run.setup || noted === `${id} ${next.prev}`) return;
    noted = `${id} ${next.prev}`;
    if (isEndless(summary)) endless.note(replica);
    else if (next.seq > 1) {
      const code = encodeSetup(summary.revision, edition.spec, run.setup);
      marks.note(code, id, run);
      if (store.notesOf(id).puzzle?.source === "journey") marks.latest = code;
    }
  }

  // A page with no session has been through `opening.js`, which has done this already.
  const { session, puzzle } = readJson("boot");
  if (session) endlessStanding(puzzle?.endless);
  note();
  game.on(note);
}
