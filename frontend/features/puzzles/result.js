/** A puzzle's outcome: its words and one primary action in the tray's place, and its picture on the board. */

import { drawPiece } from "../../board/pieces.js";
import { create, EASE_OUT, find, setAttributes, setText, wantsMotion } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { gettext } from "../../lib/text/gettext.js";
import { drawPlaque, drawShortfall, reveal, scatterBlocks } from "./over-board.js";
import { marks } from "./progress.js";
import { shortfallOf } from "./shortfall.js";
import { control, MAP } from "./tools.js";
import { outcomeWords } from "./words.js";

/** @import {PuzzleAbout, PuzzleChapter} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @param {Game} game
 * @param {PuzzleChapter | undefined} finished
 */
function layerFor({ edition, run }, finished) {
  if (finished) return drawPlaque(finished, marks.of(finished.codes));
  if (!run.setup || run.outcome !== "failed") return null;
  return drawShortfall(edition.size, shortfallOf(edition, run.setup, run.position));
}

/**
 * @param {Game} game
 * @param {() => unknown} nextEndless
 * @returns {(about: PuzzleAbout, finished: PuzzleChapter | undefined, isNews: boolean) => void}
 *   Draws it, with the chapter that it has just finished, if any.
 */
export function mountResult(game, nextEndless) {
  const [card, mark, words] = [create("section", "result"), create("span", "result-mark"), create("div")];
  const [headline, detail, primary] = [create("h2"), create("p"), create("span", "result-primary")];
  headline.id = "result-title";
  setAttributes(card, { "aria-labelledby": headline.id, hidden: true });
  words.append(headline, detail);
  card.append(mark, words, primary);
  find(".tray").after(card);

  /** @type {(about: PuzzleAbout, finished?: PuzzleChapter) => import("./tools.js").Choice} */
  function onward({ source, next, back, map = MAP }, finished) {
    if (game.run.outcome === "failed") return { label: gettext("Try again"), go: () => game.startOver() };
    if (source === "endless") return { label: gettext("Next puzzle"), go: nextEndless };
    if (back) return { label: gettext("Back to review"), go: back };
    if (finished?.next) return { label: gettext("Next chapter"), go: finished.next };
    if (next && !finished) return { label: gettext("Next puzzle"), go: next };
    if (source === "set" || source === "round") return { label: gettext("See the results"), go: map };
    if (source === "own") return { label: gettext("New game"), go: () => game.kind.newGame(game) };
    return { label: gettext("More puzzles"), go: map };
  }

  /** @type {Element | null} */
  let layer = null;
  let drawn = "";
  return (about, finished, isNews) => {
    const { edition, run } = game;
    const outcome = run.over && run.setup ? outcomeWords(edition, run.setup, run, Boolean(finished)) : null;
    const facts = JSON.stringify(outcome && [outcome, about, run.position.board]);
    if (facts === drawn) return;
    drawn = facts;
    if (document.activeElement?.closest(outcome ? ".result, .tray" : ".result"))
      find("[data-board]").focus({ preventScroll: true });
    card.hidden = !outcome;
    layer?.remove();
    layer = outcome && layerFor(game, finished);
    if (layer) find(".game .stage").append(layer);
    primary.replaceChildren(...(outcome ? [control(onward(about, finished), "primary")] : []));
    if (!outcome) return;
    setText(headline, outcome.headline);
    setText(detail, outcome.detail);
    setAttributes(card, { "data-first-try": outcome.isFirstTry });
    const isFailed = run.outcome === "failed";
    const stuck = isFailed && run.position.hand.find(Boolean);
    mark.replaceChildren(...(stuck ? [drawPiece(edition.pieces[stuck])] : []));
    if (!isFailed) mark.append(createIcon(outcome.isFirstTry ? "star" : "tick"));
    if (!isNews) return;
    card.scrollIntoView({ block: "nearest" });
    if (layer) reveal(layer);
    if (!wantsMotion()) return;
    card.animate(
      { opacity: [0, 1], transform: ["translateY(8px)", "none"] },
      { duration: 260, easing: EASE_OUT },
    );
    if (!isFailed) scatterBlocks(mark, { count: 21, reach: 44, delay: 200 });
  };
}
