/** The things on a board's squares, as drawings and in the squares' names. */

import { findAll, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { drawThing } from "./art.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Thing} from "./art.js" */
/** @typedef {Partial<Record<Thing, number[]>>} Placed Where each thing lies, from the back to the front. */

/** @type {Record<Thing, (square: string) => string>} */
export const NAMED_WITH = {
  // Translators: Read out, as in "Row 1, column 2, filled, with a gem".
  gem: (square) => gettext("%(square)s, with a gem", { square }),
  // Translators: Read out after a square's name, as are the five that follow.
  ice: (square) => gettext("%(square)s, in ice", { square }),
  cracked: (square) => gettext("%(square)s, in cracked ice", { square }),
  rock: (square) => gettext("%(square)s, a rock", { square }),
  firework: (square) => gettext("%(square)s, with a firework", { square }),
  key: (square) => gettext("%(square)s, with a key", { square }),
  lock: (square) => gettext("%(square)s, locked", { square }),
};

/**
 * @param {Pick<Position, "targets" | "things">} position
 * @param {number[]} cracked
 * @returns {Placed}
 */
export function thingsIn({ targets: gem, things }, cracked = []) {
  if (!things) return { gem };
  const { rocks: rock, ice, fireworks: firework, keys: key, locks: lock } = things;
  return { rock, ice, cracked, gem, firework, key, lock };
}

/**
 * To the rules, cracked ice is a plain tile, so only the way to a position tells where it is.
 * @param {Position[]} positions From the start of a run.
 */
export function crackedAfter(positions) {
  const whole = positions.at(-1)?.things?.ice ?? [];
  const hasStayed = (/** @type {number} */ square) =>
    positions.every(({ board }) => board[square] === positions[0].board[square]);
  return positions[0].things?.ice.filter((square) => !whole.includes(square) && hasStayed(square)) ?? [];
}

/**
 * @param {HTMLElement} grid
 * @returns {(placed: Placed) => void} Draws them. Call it after the board's `show`, which may rename a square.
 */
export function mountThings(grid) {
  /** @type {Map<HTMLElement, {plain: string, marked: string}>} */
  const names = new Map();

  /** @type {(square: HTMLElement, things: Thing[]) => void} */
  function drawOn(square, things) {
    const [name, known] = [square.getAttribute("aria-label") ?? "", names.get(square)];
    const isSame = square.dataset.things === things.join(" ");
    if (isSame && name === known?.marked) return;
    const plain = name === known?.marked ? known.plain : name;
    const marked = things.reduce((words, thing) => NAMED_WITH[thing](words), plain);
    if (things.length > 0) names.set(square, { plain, marked });
    else names.delete(square);
    const looks = { "data-things": things.join(" ") || null, "data-gem": things.includes("gem") };
    setAttributes(square, { ...looks, "aria-label": marked });
    if (isSame) return;
    for (const drawing of findAll(".thing", square)) drawing.remove();
    square.append(...things.map(drawThing));
  }

  return (placed) => {
    /** @type {Map<HTMLElement, Thing[]>} */
    const wanted = new Map([...names.keys()].map((square) => [square, []]));
    const squares = Object.values(placed).some(({ length }) => length) ? findAll(".square", grid) : [];
    for (const [thing, indexes] of /** @type {[Thing, number[]][]} */ (Object.entries(placed)))
      for (const index of indexes) wanted.set(squares[index], [...(wanted.get(squares[index]) ?? []), thing]);
    for (const [square, things] of wanted) drawOn(square, things);
  };
}
