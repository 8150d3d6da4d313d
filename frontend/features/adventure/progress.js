/** Notes in this browser how each stage on the game page goes, so that the map is right before the server knows. */

import { starsOf } from "../../engine/rules/stars.js";
import { keepRunForReload } from "../../lib/back.js";
import { readJson, SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { stageAddress, stageStars } from "./standing.js";

/** @import {PuzzleAbout} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/** @type {Map<string, PuzzleAbout>} By stage, as a retry or a copy begins with no notes. */
const told = new Map();

/**
 * It has no `world` if the stage has left the adventure, or a copy of a run was opened with no network.
 * @param {Game} game
 * @returns {PuzzleAbout}
 */
export function aboutStage(game) {
  const id = game.run.setup?.stage?.id ?? "";
  const noted = game.notes.puzzle;
  if (noted?.source === "stage" && noted.id === id) told.set(id, noted);
  return told.get(id) ?? { source: "stage", id, title: gettext("Adventure"), map: `${SITE_PATH}adventure/` };
}

/** @param {Game} game */
export function followStage(game) {
  let [noted, best] = ["", 0];

  function note() {
    const { id, run, next } = game.replica;
    const stage = run.setup?.stage?.id;
    if (!stage || noted === `${id} ${next.prev}`) return;
    // A stage's address gives another deal after an ending, which a reload must not.
    if (!noted.startsWith(id)) keepRunForReload(id);
    noted = `${id} ${next.prev}`;
    const about = aboutStage(game);
    if (about.world && !game.notes.puzzle) game.note({ puzzle: about });
    best = stageStars.all().get(stage) ?? 0;
    stageStars.raise({ [stage]: starsOf(run) });
    if (next.seq > 1) stageStars.latest = stage;
  }

  stageStars.raise(readJson("boot").puzzle?.stars ?? {});
  note();
  game.on(note);
  return () => {
    note();
    const { id = "", world, order = [] } = aboutStage(game);
    const [stars, held] = [starsOf(game.run), stageStars.all()];
    const won = world?.stages.map((each) => held.has(each)) ?? [];
    const isFirstWin = stars > 0 && best === 0;
    const after = order[order.indexOf(id) + 1];
    // When every other stage is won, the trail goes on in order for those who want more stars.
    const following =
      stageStars.upcoming(
        order.filter((each) => each !== id),
        after,
      ) ?? after;
    const finishesWorld = isFirstWin && won.length > 0 && won.every(Boolean);
    return { stars, best, isFirstWin, finishesWorld, won, next: following ? stageAddress(following) : null };
  };
}
