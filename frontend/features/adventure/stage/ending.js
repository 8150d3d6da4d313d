/** A stage's ending. A win puts the picture back on the board, with its stars. A loss shows how near it was. */

import { drawThing } from "../../../board/things/art.js";
import { movesSpent } from "../../../engine/rules/stars.js";
import { create, EASE_OUT, find, findAll, setAttributes, setText, wantsMotion } from "../../../lib/dom.js";
import { createIcon } from "../../../lib/icon.js";
import { formatNumber, gettext, ngettext } from "../../../lib/text/gettext.js";
import { aboutStage } from "../progress.js";
import { drawStagePicture, drawWorldPicture } from "../world-picture.js";
import { createStars } from "./goal.js";
import { gemsOf } from "./standing.js";
import { gemsToGo, starsEarned } from "./words.js";

/** @import {Game} from "../../../play/game.js" */
/** @import {EndingParts} from "../../../play/types.js" */
/** @typedef {ReturnType<ReturnType<typeof import("../progress.js").followStage>>} Progress */

/** The last gem is seen to go, and the card to arrive, before these. */
const [PICTURE_MS, FIRST_STAR_MS, STAR_GAP_MS] = [650, 900, 260];

/** @type {(label: string, href: string | undefined, icon?: string) => HTMLElement} */
function link(label, href, icon) {
  const element = create("a", "button", label, { href });
  if (icon) element.prepend(createIcon(icon));
  return element;
}

/**
 * @param {Game} game
 * @param {Progress} progress
 */
function pictureFor(game, { finishesWorld, won }) {
  const { world } = aboutStage(game);
  const frame = create("div", "stage-picture", "", { dir: "ltr" });
  const board = game.run.setup?.board.join("") ?? "";
  frame.append(world && finishesWorld ? drawWorldPicture(world, won) : drawStagePicture(board));
  return frame;
}

/**
 * @param {Game} game
 * @param {Progress} progress
 * @returns {EndingParts}
 */
function win(game, { stars, won, isFirstWin, finishesWorld, next }) {
  const { id = "", title, world, map } = aboutStage(game);
  const [figure, row] = [create("div", "stage-result"), createStars("stage-stars")];
  for (const [index, star] of [...row.children].entries())
    setAttributes(star, { "data-earned": index < stars });
  figure.append(row, create("span", "unseen", starsEarned(stars)));
  if (world) {
    const frame = figure.appendChild(create("span", "stage-world", "", { dir: "ltr" }));
    const fresh = isFirstWin ? world.stages.indexOf(id) : undefined;
    // The board has the world's picture once that is whole, so the stage's takes its place here.
    const board = game.run.setup?.board.join("") ?? "";
    frame.append(finishesWorld ? drawStagePicture(board) : drawWorldPicture(world, won, fresh));
  }
  const spent = movesSpent(game.run);
  const most = game.run.practice ? undefined : game.run.setup?.stage?.stars[stars - 1];
  const moves = ngettext("%(count)s move", "%(count)s moves", spent);
  // Translators: As in "24 moves. Next star at 20.", which is the most moves that earn it.
  const aim = most && gettext("%(moves)s. Next star at %(most)s.", { moves, most: formatNumber(most) });
  return {
    headline: finishesWorld ? world?.title : title,
    emblem: createIcon(finishesWorld ? "crown" : "tick"),
    // Translators: Under the name of a world whose stages have all been won.
    detail: finishesWorld ? gettext("The picture is complete!") : aim || moves,
    isWin: true,
    figure,
    primary: next ? link(gettext("Next stage"), next) : link(gettext("Map"), map),
    secondary: next ? link(gettext("Map"), map, "games") : undefined,
  };
}

/**
 * @param {Game} game
 * @param {Progress} progress
 * @param {() => void} dealAnother
 * @returns {EndingParts}
 */
function loss(game, { next }, dealAnother) {
  const { all, done, left } = gemsOf(game.run);
  const figure = create("div", "stage-haul", "", { "data-many": all > 12 });
  for (let index = 0; index < all; index++)
    figure
      .appendChild(create("span", "stage-gem", "", { "data-missed": index >= done }))
      .append(drawThing("gem"));
  const steps = { done: formatNumber(done), all: formatNumber(all) };
  figure.append(create("span", "unseen", gettext("%(done)s of %(all)s collected", steps)));
  const again = create("button", "", gettext("Try again"), { type: "button" });
  again.onclick = dealAnother;
  return {
    headline: gemsToGo(left),
    detail: done > 0 && left <= Math.max(1, all / 4) ? gettext("So close!") : "",
    figure,
    primary: again,
    secondary: next ? link(gettext("Skip"), next, "right") : undefined,
  };
}

/** @type {(picture: HTMLElement, figure: HTMLElement) => void} */
function celebrate(picture, figure) {
  const stars = findAll("[data-earned]", figure);
  if (!wantsMotion()) return;
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: 480, delay: PICTURE_MS, easing: EASE_OUT, fill: "backwards", id: "ending" };
  picture.animate({ opacity: [0, 1] }, { ...timing, duration: 250 });
  picture.firstElementChild?.animate({ transform: ["scale(.4)", "scale(1.08)", "none"] }, timing);
  const transform = ["scale(0) rotate(-90deg)", "scale(1.4) rotate(10deg)", "none"];
  for (const [index, star] of stars.entries())
    star.animate({ transform }, { ...timing, delay: FIRST_STAR_MS + index * STAR_GAP_MS });
}

/**
 * @param {Game} game
 * @param {() => Progress} progress
 * @param {() => void} dealAnother
 * @returns {() => EndingParts}
 */
export function mountStageEnding(game, progress, dealAnother) {
  /** @type {{key: string, parts: EndingParts, picture?: HTMLElement}} */
  let shown = { key: "", parts: {} };

  function current() {
    const { run, replica } = game;
    const key = run.over ? `${replica.id} ${replica.next.prev}` : "";
    if (key === shown.key) return shown;
    shown.picture?.remove();
    if (!run.over) shown = { key, parts: {} };
    else if (run.outcome !== "solved") shown = { key, parts: loss(game, progress(), dealAnother) };
    else shown = { key, parts: win(game, progress()), picture: pictureFor(game, progress()) };
    if (shown.picture) find(".game .stage").append(shown.picture);
    return shown;
  }

  const { number } = aboutStage(game);
  const heading = number
    ? gettext("Stage %(number)s", { number: formatNumber(number) })
    : gettext("Adventure");
  setText(find("#ending-title"), heading);
  game.on(({ type }) => {
    const { picture, parts } = current();
    if (type === "placed" && picture && parts.figure) celebrate(picture, parts.figure);
  });
  return () => current().parts;
}
