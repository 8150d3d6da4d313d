/** The game page on a stage. It joins the things, the goal, the lesson and the ending, and says how a stage is played. */

import { replaceAddress } from "../../../lib/back.js";
import { create, find, setAttributes } from "../../../lib/dom.js";
import { createIcon } from "../../../lib/icon.js";
import { AGAIN } from "../../../lib/open-puzzle.js";
import { markSection } from "../../../lib/sections.js";
import { gettext } from "../../../lib/text/gettext.js";
import { aboutStage, followStage } from "../progress.js";
import { stageAddress } from "../standing.js";
import { mountStageEnding } from "./ending.js";
import { mountGoal } from "./goal.js";
import { mountLesson } from "./lesson.js";
import { mountThingsInPlay } from "./things-in-play.js";
import { mountSpeech } from "./words.js";

/** @import {Game} from "../../../play/game.js" */
/** @import {Kind, Page} from "../../../play/types.js" */

let isMounted = false;

/** @param {Game} game */
function dealAnother(game) {
  const { setup, started, over } = game.run;
  if (!setup || !(started || over)) return;
  const about = aboutStage(game);
  game.openSetup(setup, { puzzle: about });
  // A run's own address would bring the old deal back on a reload.
  replaceAddress(
    about.world && about.id
      ? stageAddress(about.id)
      : location.href.replace(/[^/]+\/$/, `${game.replica.id}/`),
  );
  find("[data-board]").focus({ preventScroll: true });
}

/** @type {Partial<Kind>} The same pieces would be practice, so every way to start again deals others. */
const POLICY = {
  restart: dealAnother,
  newGame: dealAnother,
  question: ({ run }, action) =>
    (action === "restart" || action === "new") &&
    run.line.length > 0 &&
    !run.over && [gettext("Restart this stage?"), gettext("You start with new pieces."), gettext("Restart")],
  isWon: ({ run }) => run.outcome === "solved",
  title: (game) => aboutStage(game).title ?? "",
};

/** @param {Game} game */
function mountWaysToMap(game) {
  const href = aboutStage(game).map;
  const map = create("a", "button quiet", gettext("Map"), { href });
  map.prepend(createIcon("games"));
  find(".menu .choices:last-child").prepend(map);
  // A stage's name is no game to choose.
  setAttributes(find(".game-name"), { href, "data-panel": false, "aria-haspopup": false });
  markSection("[href$='/puzzles/']");
}

/**
 * A page that shows a stage goes on to show only other deals of it.
 * @param {Page} page
 * @param {Kind} kind
 */
export function mountStage(page, kind) {
  if (isMounted) return;
  isMounted = true;
  const { game } = page;
  const progress = followStage(game);
  const words = { ...kind.words, opened: gettext("New pieces.") };
  const counter = mountGoal(game);
  Object.assign(kind, POLICY, { words, ending: mountStageEnding(game, progress, () => dealAnother(game)) });
  setAttributes(find(".game"), { "data-adventure": true });
  mountWaysToMap(game);
  mountThingsInPlay(page, counter);
  mountSpeech(game);
  mountLesson(page, progress().best > 0);
  game.refresh();
  if (location.hash !== AGAIN) return;
  replaceAddress(location.pathname + location.search);
  dealAnother(game);
}
