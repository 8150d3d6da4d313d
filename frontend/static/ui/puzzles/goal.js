/** Above the board, in place of the score: the goal, how far it has come, and the pieces still to come. */

import { HAND_SIZE } from "../../rules/deal.js";
import { piecesToCome } from "../../rules/setup.js";
import { gettext } from "../../text/gettext.js";
import { drawPiece } from "../board/pieces.js";
import { create, find, setAttributes, setText } from "../dom.js";
import { goalWords } from "../goal-words.js";
import { handNames } from "../words.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Setup} from "../../rules/setup.js" */
/** @import {Game} from "../game.js" */

/** More steps than this are only counted. */
const MOST_PIPS = 6;

/**
 * @param {Edition} edition
 * @param {string[]} ids
 */
function drawHands(edition, ids) {
  return Array.from({ length: Math.ceil(ids.length / HAND_SIZE) }, (_, index) => {
    const hand = create("span", "coming-hand");
    const own = ids.slice(index * HAND_SIZE, (index + 1) * HAND_SIZE);
    hand.append(...own.map((id) => drawPiece(edition.pieces[id])));
    return hand;
  });
}

/** @param {Game} game */
export function comingText({ edition, run }) {
  const pieces = handNames(edition, piecesToCome(run));
  return pieces && gettext("Still to come: %(pieces)s.", { pieces });
}

/**
 * @param {Game} game
 * @returns {(setup: Setup) => void} Draws it.
 */
export function mountGoal(game) {
  const [row, words, title] = [create("div", "goal"), create("div", "goal-words"), create("h2")];
  const [progress, pips, count] = [create("p", "goal-progress"), create("span", "pips"), create("span")];
  const [coming, hands] = [create("div", "coming"), create("div", "coming-hands")];
  const label = create("span", "coming-label", gettext("Next"));
  setAttributes(label, { "aria-hidden": "true" });
  // A long list scrolls, and so must take the focus.
  setAttributes(hands, { role: "img", tabindex: 0 });
  progress.append(pips, count);
  words.append(title, progress);
  coming.append(label, hands);
  row.append(words, coming);
  find(".stats").after(row);

  return (setup) => {
    const { goal, progress: said, done, all } = goalWords(setup, game.position);
    setAttributes(row, { "data-goal": setup.goal.kind });
    setText(title, goal);
    setText(count, said);
    const shown = all > MOST_PIPS ? 0 : all;
    if (pips.children.length !== shown)
      pips.replaceChildren(...Array.from({ length: shown }, () => create("i")));
    for (const [index, pip] of [...pips.children].entries())
      setAttributes(pip, { "data-done": index < done });

    const ids = piecesToCome(game.run);
    coming.hidden = ids.length === 0;
    if (hands.dataset.coming === ids.join(" ")) return;
    setAttributes(hands, { "data-coming": ids.join(" "), "aria-label": comingText(game) });
    hands.replaceChildren(...drawHands(game.edition, ids));
  };
}
