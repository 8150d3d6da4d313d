/** A stage's ending. A win puts the picture back on the board, with its stars. A loss shows how near it was. */

import { drawThing } from "../../../board/things/art.js";
import { movesSpent } from "../../../engine/rules/stars.js";
import { create, EASE_OUT, find, findAll, setAttributes, setText, wantsMotion } from "../../../lib/dom.js";
import { createIcon } from "../../../lib/icon.js";
import { formatNumber, gettext, ngettext } from "../../../lib/text/gettext.js";
import { aboutStage } from "../progress.js";
import { stagesWon } from "../standing.js";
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
 * The stage's drawing, moved to the middle of its frame.
 * @param {Game} game
 */
function centredPicture({ run: { setup }, edition: { size } }) {
  const board = setup?.board.join("") ?? "";
  const filled = [...board].flatMap((hue, index) => (hue === "." ? [] : index));
  const shift = (/** @type {number[]} */ lines) =>
    (Math.min(...lines, size) + Math.max(...lines, -1) + 1 - size) * 5;
  const [x, y] = [filled.map((index) => index % size), filled.map((index) => Math.floor(index / size))].map(
    shift,
  );
  const picture = drawStagePicture(board);
  setAttributes(picture, { viewBox: `${x} ${y} ${size * 10} ${size * 10}` });
  return picture;
}

/**
 * The picture goes on the board, and the stars above it.
 * @param {Game} game
 * @param {Progress} progress
 */
function showPrize(game, { stars, finishesWorld, won }) {
  const { world } = aboutStage(game);
  const frame = create("div", "stage-picture", "", { dir: "ltr" });
  frame.append(world && finishesWorld ? drawWorldPicture(world, won) : centredPicture(game));
  const row = createStars("stage-stars stage-prize");
  setAttributes(row, { role: "img", "aria-label": starsEarned(stars) });
  for (const [index, star] of [...row.children].entries())
    setAttributes(star, { "data-earned": index < stars });
  find(".game .stage").append(frame);
  find(".stage-goal").append(row);
  return [frame, row];
}

/**
 * @param {Game} game
 * @param {Progress} progress
 * @returns {EndingParts}
 */
function win(game, { stars, won, isFirstWin, finishesWorld, next }) {
  const { id = "", title, world, map } = aboutStage(game);
  const figure = create("div", "stage-result");
  if (world) {
    const [frame, words] = [create("span", "stage-world", "", { dir: "ltr" }), create("span")];
    const fresh = isFirstWin ? world.stages.indexOf(id) : undefined;
    // Once the world's picture is whole it has the board, so the stage's takes its place here.
    frame.append(finishesWorld ? centredPicture(game) : drawWorldPicture(world, won, fresh));
    const count = stagesWon(won.filter(Boolean).length, formatNumber(won.length));
    words.append(create("b", "", finishesWorld ? title : world.title), count);
    figure.append(frame, words);
  }
  const spent = movesSpent(game.run);
  const most = game.run.practice ? undefined : game.run.setup?.stage?.stars[stars - 1];
  const moves = ngettext("%(count)s move", "%(count)s moves", spent);
  // Translators: As in "24 moves. Next star at 20.", which is the most moves that earn it.
  const aim = most && gettext("%(moves)s. Next star at %(most)s.", { moves, most: formatNumber(most) });
  return {
    headline: finishesWorld ? world?.title : title,
    // The crown is kept for a world.
    emblem: finishesWorld ? undefined : create("span"),
    // Translators: Under the name of a world whose stages have all been won.
    detail: finishesWorld ? gettext("The picture is complete!") : aim || moves,
    isWin: true,
    figure: world && figure,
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

/** @param {HTMLElement[]} prize */
function celebrate([picture, row]) {
  const stars = findAll("[data-earned]", row);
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
  /** @type {{key: string, parts: EndingParts, prize?: HTMLElement[]}} */
  let shown = { key: "", parts: {} };

  function current() {
    const { run, replica } = game;
    const key = run.over ? `${replica.id} ${replica.next.prev}` : "";
    if (key === shown.key) return shown;
    for (const part of shown.prize ?? []) part.remove();
    if (!run.over) shown = { key, parts: {} };
    else if (run.outcome !== "solved") shown = { key, parts: loss(game, progress(), dealAnother) };
    else shown = { key, parts: win(game, progress()), prize: showPrize(game, progress()) };
    return shown;
  }

  const { number } = aboutStage(game);
  const heading = number
    ? gettext("Stage %(number)s", { number: formatNumber(number) })
    : gettext("Adventure");
  setText(find("#ending-title"), heading);
  game.on(({ type }) => {
    const { prize } = current();
    if (type === "placed" && prize) celebrate(prize);
  });
  return () => current().parts;
}
