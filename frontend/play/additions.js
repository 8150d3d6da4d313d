/** Adds things to the game page for one run. */

import { create, find } from "../lib/dom.js";

/** @import {Game} from "./game.js" */

/**
 * Adds an element to the page for as long as the present run is on show.
 * @template {HTMLElement} T
 * @param {Game} game
 * @param {T} element
 */
export function forThisRun(game, element) {
  const { replica } = game;
  game.on(() => game.replica === replica || element.remove());
  return element;
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} label
 */
export function addFigure(game, name, label) {
  const stat = forThisRun(game, create("div", "", "", { "data-extra": name }));
  stat.append(create("dt", "", label), create("dd"));
  find("[data-stat=best]").before(stat);
  return stat;
}

/**
 * A notice that does not wait to be dismissed.
 * @param {Game} game
 * @param {Parameters<Game["tell"]>} notice
 */
export function tellUntilFirstMove(game, ...notice) {
  const { replica } = game;
  const element = find(".notice");
  game.tell(...notice);
  game.on(() => {
    const hasPassed = game.replica !== replica || game.run.started;
    if (hasPassed && find("p", element).textContent === notice[0]) element.hidden = true;
  });
}
