/** A stage in words. A screen reader hears these after the announcer's own. */

import { gemsText } from "../../../board/gems.js";
import { forecastOf } from "../../../board/things/forecast.js";
import { starsOf } from "../../../engine/rules/stars.js";
import { afterPaint } from "../../../lib/after-paint.js";
import { create, find } from "../../../lib/dom.js";
import { joinSentences } from "../../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../../lib/text/gettext.js";
import { gemsOf, starsInReach } from "./standing.js";

/** @import {Position} from "../../../engine/rules/position.js" */
/** @import {Effects} from "../../../engine/rules/things.js" */
/** @import {Game, GameEvent} from "../../../play/game.js" */

/** @param {number} left */
export const gemsToGo = (left) => ngettext("%(count)s gem to go", "%(count)s gems to go", left);

/** @param {number} stars */
export const starsEarned = (stars) =>
  gettext("Stars: %(earned)s of %(all)s.", { earned: formatNumber(stars), all: formatNumber(3) });

/** @param {{stars: number, moves: number}} reach */
export const starsText = ({ stars, moves }) =>
  joinSentences([
    starsEarned(stars),
    moves > 0 && gettext("Moves left to keep them: %(number)s.", { number: formatNumber(moves) }),
  ]);

/**
 * What a move does to the things. It has no tense, so that it serves both before the move and after it.
 * @param {Effects} effects
 * @param {Position} before
 */
function effectsText({ gems, cracked, fired, keys, unlocked, held }, { things }) {
  const counted = (/** @type {number[]} */ { length }) => ({ number: formatNumber(length) });
  const reaches = (/** @type {number[]} */ squares = []) => squares.some((square) => held.includes(square));
  return joinSentences([
    // Translators: Read out both before a move and after it, as are the six that follow.
    fired.length > 0 && gettext("Fireworks set off: %(number)s.", counted(fired)),
    cracked.length > 0 && gettext("Ice cracked: %(number)s.", counted(cracked)),
    keys.length > 0 && gettext("Keys collected: %(number)s.", counted(keys)),
    gems.length > 0 && gettext("Gems collected: %(number)s.", counted(gems)),
    unlocked.length > 0 && gettext("The locks open."),
    reaches(things?.locks) && gettext("Locks stay until you have every key."),
    reaches(things?.rocks) && gettext("Rocks stay."),
  ]);
}

/** @param {Game} game Where the held piece is aimed. */
export function heldForecast({ edition, position, selection: { held, spot } }) {
  return held === null || !spot ? null : forecastOf(edition, position, [held, spot.row, spot.col]);
}

/** @param {Position} position */
const carriersText = ({ things }) =>
  joinSentences(
    things?.carried.map(
      (tile, slot) => tile !== null && gettext("Piece %(number)s has a gem.", { number: slot + 1 }),
    ) ?? [],
  );

/**
 * @param {Game} game
 * @param {GameEvent | {type: "opened"}} event
 * @param {boolean} hasLostStar
 */
function spoken(game, event, hasLostStar) {
  const { run, position, edition } = game;
  // Translators: Read out. It makes a sentence of "3 gems to go".
  const wanted = !run.over && gettext("Goal: %(gems)s.", { gems: gemsToGo(gemsOf(run).left) });
  const stars = !run.over && starsText(starsInReach(run));
  if (event.type === "placed") {
    const { effects, dealt } = event.outcome;
    return [
      effects && effectsText(effects, event.before),
      Boolean(effects?.gems.length) && wanted,
      hasLostStar && stars,
      run.outcome === "solved" && starsEarned(starsOf(run)),
      dealt.length > 0 && !run.over && carriersText(position),
    ];
  }
  if (event.type === "held" || event.type === "aimed") {
    const forecast = heldForecast(game);
    const isCarrier = event.type === "held" && forecast?.effects.landed.length;
    return [
      Boolean(isCarrier) &&
        gettext("Piece %(number)s has a gem.", { number: (game.selection.held ?? 0) + 1 }),
      forecast && effectsText(forecast.effects, position),
    ];
  }
  if (event.type === "opened")
    return [wanted, stars, !run.over && gemsText(edition, position.targets), carriersText(position)];
  return ["undone", "restarted", "replaced"].includes(event.type)
    ? [wanted, stars, carriersText(position)]
    : [];
}

/** @param {Game} game */
export function mountSpeech(game) {
  let shownStars = 0;
  /** @param {GameEvent} event */
  function speak(event) {
    if (event.type === "status") return;
    const { stars } = starsInReach(game.run);
    const text = joinSentences(spoken(game, event, stars < shownStars).map((part) => part || ""));
    shownStars = stars;
    if (text) afterPaint(() => find("#announcer").append(create("p", "", text)));
  }
  game.on(speak);
  speak({ type: "opened" });
}
