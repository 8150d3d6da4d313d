/**
 * What each clear looks like. Lengths are in `em`, which is one square. A group of tiles is one element and
 * its shadows, since every animated element costs a style, a layer and a paint.
 */

import { crossingOf } from "../engine/rules/regions.js";
import { create, EASE_OUT } from "../lib/dom.js";
import { formatNumber } from "../lib/text/gettext.js";
import { clearName, comboName } from "./cheers.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import {Region} from "../engine/rules/regions.js" */
/** @import {Moment} from "./moment.js" */

/**
 * @typedef {[HTMLElement, PropertyIndexedKeyframes, KeyframeAnimationOptions]} Flourish
 * @typedef {{region: Region, squares: Spot[], beam: HTMLElement}} Line
 */

/** Lines go one after another, in time with their notes, so that they can be counted. */
const LINE_GAP_MS = 60;
const SWEEP_MS = 300;

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];

/** @type {(size: number, index: number) => Spot} */
const spotAt = (size, index) => ({ row: Math.floor(index / size), col: index % size });

/**
 * @param {Spot} spot
 * @param {HTMLElement} element
 */
function at({ row, col }, element) {
  Object.assign(element.style, { top: `${row}em`, left: `${col}em` });
  return element;
}

/**
 * @param {Spot[]} squares
 * @param {string} [hue] Gold if there is none.
 */
function tilesOn([first, ...rest], hue) {
  const element = at(first, create("b", "tiles"));
  if (hue) element.dataset.hue = hue;
  element.style.boxShadow = rest.map(({ row, col }) => `${col - first.col}em ${row - first.row}em`).join();
  return element;
}

/**
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @returns {Spot}
 */
function centreOf({ pieces }, { piece, placement: [, row, col] }) {
  return { row: row + (pieces[piece].height - 1) / 2, col: col + (pieces[piece].width - 1) / 2 };
}

/**
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @returns {Line[]}
 */
export const linesOf = ({ size }, { cleared }) =>
  cleared.map((region) => {
    const beam = at(region, create("b", "beam"));
    Object.assign(beam.style, { width: `${region.width - 0.08}em`, height: `${region.height - 0.08}em` });
    return { region, squares: region.squares.map((index) => spotAt(size, index)), beam };
  });

/**
 * A line parts at the piece, and its halves are swept off the board along a beam of light.
 * @param {Line} line
 * @param {Spot} centre
 * @param {string | undefined} hue
 * @param {number} delay
 * @returns {Flourish[]}
 */
function sweep({ region: { width, height }, squares, beam }, centre, hue, delay) {
  const isRow = width >= height;
  const [along, across] = isRow ? "XY" : "YX";
  const axis = isRow ? "col" : "row";
  const isPast = (/** @type {Spot} */ square) => square[axis] >= Math.round(centre[axis]);
  const halves = [squares.filter((square) => !isPast(square)), squares.filter(isPast)];
  const fading = { transform: ["none", `scale${across}(0)`] };
  return [
    [beam, fading, { duration: SWEEP_MS + 100, delay, easing: "ease-in-out" }],
    ...halves.flatMap((half, side) => {
      if (half.length === 0) return [];
      const length = half.length / Math.min(width, height);
      const away = `translate${along}(${side ? length : -length}em) scale${across}(.3)`;
      const timing = { duration: SWEEP_MS, delay, easing: "cubic-bezier(.5,0,.8,.6)" };
      return [/** @type {Flourish} */ ([tilesOn(half, hue), { transform: ["none", away] }, timing])];
    }),
  ];
}

/**
 * Gold tiles spread over the empty board from its middle, a ring at a time.
 * @param {number} size
 * @returns {Flourish[]}
 */
function goldenWave(size) {
  const squares = upTo(size ** 2).map((index) => spotAt(size, index));
  const middle = (size - 1) / 2;
  /** @param {Spot} square */
  const ringOf = ({ row, col }) => Math.floor(Math.hypot(row - middle, col - middle));
  return upTo(ringOf(squares[0]) + 1).map((ring) => [
    tilesOn(squares.filter((square) => ringOf(square) === ring)),
    { opacity: [0, 0.95, 0.35, 0] },
    { duration: 560, delay: 240 + ring * 75, easing: "linear" },
  ]);
}

/**
 * The flourishes that start in the frame after the move, and those that can wait one more.
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @param {Moment} moment
 * @param {Line[]} lines
 * @returns {{first: Flourish[], second: Flourish[]}}
 */
export function flourishesFor(edition, outcome, { clear, weight, multiplier }, lines) {
  const centre = centreOf(edition, outcome);
  const middle = { row: (edition.size - 1) / 2, col: (edition.size - 1) / 2 };
  const hue = weight < 4 ? edition.pieces[outcome.piece].hue : undefined;
  const gap = clear === "cross" ? 0 : LINE_GAP_MS;
  const first = lines.flatMap((line, index) => sweep(line, centre, hue, index * gap));

  /** @type {Flourish[]} */
  const second = [];
  /** @type {(name: string, spot: Spot, transform: string[], duration: number, delay?: number) => void} */
  const burst = (name, spot, transform, duration, delay = 0) => {
    const keyframes = { transform, opacity: [0, 1, 1, 0], easing: EASE_OUT };
    second.push([at(spot, create("b", name)), keyframes, { duration, delay, easing: "linear" }]);
  };
  const crossing = crossingOf(outcome.cleared);
  if (crossing) burst("flare", crossing, ["scale(0) rotate(-45deg)", "none", "scale(0)"], 560);
  else if (weight > 1) burst("ring", centre, ["scale(.15)", `scale(${0.6 + weight * 0.2})`], 480);
  if (weight > 2) burst("sparks", middle, ["scale(.2)", "scale(1.1) rotate(12deg)"], 800);
  if (clear === "many")
    burst("sparks", middle, ["scale(.2) rotate(90deg)", "scale(1.6) rotate(70deg)"], 1000, 180);
  if (clear === "emptied") second.push(...goldenWave(edition.size));
  if (multiplier > 1 || weight > 3) {
    const strength = weight > 3 ? 1 : 0.25 + (0.75 * multiplier) / edition.rules.streak_cap;
    const glow = create("b", weight > 3 ? "glow" : "glow hot");
    const duration = 450 + 100 * Math.max(weight, multiplier);
    second.push([glow, { opacity: [0, strength, 0], offset: [0, 0.25] }, { duration, easing: "ease-out" }]);
  }
  return { first, second };
}

/**
 * The points, between the name of a rare clear and the combo.
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @param {Moment} moment
 * @param {boolean} showsPoints
 * @returns {Flourish}
 */
export function labelFor(edition, outcome, moment, showsPoints) {
  const { weight, multiplier } = moment;
  const { size } = edition;
  const label = create("b", "points");
  label.dataset.weight = `${weight}`;
  const isNamed = weight > 2;
  if (isNamed) label.append(create("strong", "", clearName(moment)));
  if (showsPoints) label.append(create("span", "", `+${formatNumber(outcome.points)}`));
  if (multiplier > 1) label.append(create("small", "", comboName(moment)));
  const { row, col } = centreOf(edition, outcome);
  const middle = (size - 1) / 2;
  const margin = multiplier > 1 ? 1.7 : 1;
  const near = {
    row: Math.max(1.4, Math.min(size - margin, row)),
    col: Math.max(margin, Math.min(size - 1 - margin, col)),
  };
  const transform = ["scale(.5)", "translateY(-.4em)", "translateY(-.6em)", "translateY(-1em)"];
  return [
    at(isNamed ? { row: middle + 0.5, col: middle } : near, label),
    { transform, opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.8] },
    { duration: 620 + weight * 160, easing: "linear" },
  ];
}
