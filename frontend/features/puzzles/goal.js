/** Above the board, in place of the score: the goal, how far it has come, and the pieces still to come. */

import { create, find, setAttributes, setText } from "../../lib/dom.js";
import { goalWords } from "../../lib/text/goal-words.js";
import { mountComing } from "./coming.js";

/** @import {Setup} from "../../engine/rules/setup.js" */
/** @import {Game} from "../../play/game.js" */

/** More steps than this are only counted. */
const MOST_PIPS = 6;

/**
 * @param {Game} game
 * @returns {(setup: Setup) => void} Draws it.
 */
export function mountGoal(game) {
  const [row, words, title] = [create("div", "goal"), create("div", "goal-words"), create("h2")];
  const [progress, pips, count] = [create("p", "goal-progress"), create("span", "pips"), create("span")];
  progress.append(pips, count);
  words.append(title, progress);
  row.append(words);
  const drawComing = mountComing(game, row);
  find(".stats").before(row);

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
    drawComing();
  };
}
