/** The game page on a run with a setup. It loads with the first such run, and follows whatever is shown after. */

import { gemsText, mountGems } from "../../board/gems.js";
import { solve, startSolver } from "../../engine/solver/ask.js";
import { afterPaint } from "../../lib/after-paint.js";
import { replaceAddress } from "../../lib/back.js";
import { create, find } from "../../lib/dom.js";
import { loadFile } from "../../lib/load.js";
import { AGAIN } from "../../lib/open-puzzle.js";
import { markSection } from "../../lib/sections.js";
import { SITE_PATH } from "../../lib/site.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { goalWords } from "../../lib/text/goal-words.js";
import { SOLO } from "../../play/kind.js";
import { endlessStartOf } from "../../sync/puzzles/endless-progress.js";
import { race } from "../race/index.js";
import { comingText } from "./coming.js";
import { endlessText, endlessTitle, mountEndless } from "./endless-play.js";
import { mountGoal } from "./goal.js";
import { mountPuzzleHints } from "./hint.js";
import { followProgress, marks } from "./progress.js";
import { mountResult } from "./result.js";
import { drawName, mountTools } from "./tools.js";
import { outcomeWords } from "./words.js";

/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {PuzzleAbout} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */
/** @import {Page} from "../../play/types.js" */

const STARTS = ["opened", "restarted"];
const CHANGES = [...STARTS, "placed", "undone", "replaced"];

/**
 * @param {Game} game
 * @returns {PuzzleAbout}
 */
function aboutOf({ notes, replica, extras }) {
  if (replica.summary.kind === "round")
    return { source: "round", map: extras?.address ?? extras?.raceResult };
  const kept = notes.puzzle ?? { source: "shared" };
  if (endlessStartOf(replica.summary)) return { source: "endless" };
  // The server knows a lost hand as the player's own only while it waits in their list.
  return kept.back ? { ...kept, source: "own" } : kept;
}

/**
 * How the goal is met, while that may be news, or else what the puzzle teaches.
 * @param {Game} game
 * @param {Setup} setup
 */
function lessonOf(game, setup) {
  const { source, sentence, explainsGoal } = aboutOf(game);
  const { advice } = goalWords(setup, game.position);
  const isKnown = explainsGoal || marks.goalsMet.includes(setup.goal.kind);
  if (source !== "endless") return (isKnown && sentence) || advice;
  if (isKnown) return "";
  // The standing takes one of a small phone's two lines.
  return setup.goal.kind === "fit" ? gettext("Place every piece, in any order.") : advice;
}

/**
 * What a screen reader hears after the announcer's own words.
 * @param {Game} game
 * @param {Setup} setup
 * @param {string} type
 * @param {boolean} hasFinishedChapter
 */
function spoken(game, setup, type, hasFinishedChapter) {
  const { goal, progress } = goalWords(setup, game.position);
  const start = endlessStartOf(game.replica.summary);
  if (game.run.over) {
    const { headline, detail } = outcomeWords(game.edition, setup, game.run, hasFinishedChapter);
    const isSolved = game.run.outcome === "solved";
    const verdict = isSolved ? hasFinishedChapter && gettext("Solved!") : gettext("Not solved.");
    return [verdict, headline, detail, start ? endlessText(start) : ""];
  }
  // Translators: Read out, as in "Clear 3 lines: 1 of 3 cleared."
  const standing = gettext("%(goal)s: %(progress)s.", { goal, progress });
  if (!STARTS.includes(type)) return [standing];
  return [
    standing,
    gemsText(game.edition, game.position.targets),
    comingText(game),
    type === "opened" && lessonOf(game, setup),
  ];
}

/**
 * The journey's first puzzle shows a newcomer its first move.
 * @param {Game} game
 * @param {Page["showFirstDrag"]} showFirstDrag
 */
async function teach(game, showFirstDrag) {
  const { edition, run } = game;
  if (!run.setup || run.started || run.practice) return;
  const answer = await solve(edition.rules, run.setup, run.position).catch(() => null);
  const isUntouched = game.position.board === run.position.board && game.selection.held === null;
  if (answer?.verdict === "solvable" && isUntouched) showFirstDrag(answer.placements[0]);
}

/** @param {Page} page */
export async function mountPuzzles(page) {
  const { game, board, slots, showFirstDrag } = page;
  if (!document.querySelector("link[data-puzzle-styles]")) await loadFile("features/puzzles/puzzle.css");
  const finishedChapter = followProgress(game);
  const drawGoal = mountGoal(game);
  const drawGems = mountGems(board.element);
  const nextEndless = mountEndless(game);
  const drawResult = mountResult(game, nextEndless);
  const drawTools = mountTools(game, nextEndless);

  const solversHint = mountPuzzleHints(game, board, slots);

  const screen = {
    // Where the seed deals, only the hand is known, so the coach plans it.
    hint: () => (game.run.setup?.pieces ? solversHint() : SOLO.hint?.(page)),
    leaveForNewGame() {
      // Only a hand that the player lost is in an edition of their choosing.
      if (aboutOf(game).source === "own") return false;
      location.assign(`${SITE_PATH}play/#new`);
      return true;
    },
    title() {
      const { source, title } = aboutOf(game);
      const start = endlessStartOf(game.replica.summary);
      if (start) return endlessTitle(start);
      const isWayOut = source === "own" && game.run.setup?.goal.kind === "fit";
      return title ?? (isWayOut ? gettext("Find the way out") : gettext("Puzzle"));
    },
    guidance() {
      const { setup, over } = game.run;
      const start = endlessStartOf(game.replica.summary);
      return joinSentences([over || !setup ? "" : lessonOf(game, setup), start ? endlessText(start) : ""]);
    },
  };

  /** @param {string} type */
  function follow(type) {
    drawGems(game.position.targets);
    const { setup } = game.run;
    if (![...CHANGES, "status", "paused"].includes(type)) return;
    if (type === "opened") drawName(game);
    const finished = finishedChapter();
    drawResult(aboutOf(game), finished, type === "placed");
    if (!setup) return;
    if (type === "opened") {
      markSection("[href$='/puzzles/']");
      // A hint may be wanted when the network has gone.
      afterPaint(startSolver);
    }
    drawGoal(setup);
    drawTools(aboutOf(game));
    if (!CHANGES.includes(type)) return;
    // The message line was drawn before the standing was noted.
    if (type !== "placed" && endlessStartOf(game.replica.summary)) queueMicrotask(() => game.refresh());
    const text = joinSentences(spoken(game, setup, type, Boolean(finished)));
    afterPaint(() => find("#announcer").append(create("p", "", text)));
  }

  /** @param {boolean} wasPlayed Whether the run had moves as it opened, before this file came. */
  function begin(wasPlayed) {
    game.on(({ type }) => follow(type));
    if (location.hash === AGAIN) {
      replaceAddress(location.pathname + location.search);
      if (game.run.setup && wasPlayed) game.startOver();
    }
    follow("opened");
    // Has the other views ask for the title and guidance.
    game.refresh();
    if (game.run.setup) game.say("");
    if (aboutOf(game).source === "round") race.kind?.mount?.(page, game.extras);
    if (aboutOf(game).isFirst) teach(game, showFirstDrag);
  }

  return { ...screen, begin };
}
