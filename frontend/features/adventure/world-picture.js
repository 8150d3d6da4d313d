/** Pictures made of tiles: a stage's drawing, and a world's, of which each won stage fills a part. */

import { createSvg } from "../../lib/dom.js";

/** @typedef {{row: number, col: number, hue: string}} Tile */

/** @param {Tile} tile */
const outlineOf = ({ row, col }) => `M${col * 10 + 2} ${row * 10 + 2}h6v6h-6z`;

/** @type {(rows: string[]) => Tile[]} */
const tilesIn = (rows) =>
  rows.flatMap((line, row) => [...line].flatMap((hue, col) => (hue === "." ? [] : [{ row, col, hue }])));

/**
 * One path for each hue, since the map holds some three thousand tiles. The stroke rounds their corners.
 * @type {(tiles: Tile[], looks?: Record<string, boolean>) => SVGElement}
 */
function groupOf(tiles, looks = {}) {
  const group = createSvg("g", looks);
  for (const hue of new Set(tiles.map((tile) => tile.hue))) {
    const own = tiles.filter((tile) => tile.hue === hue);
    group.append(createSvg("path", { "data-hue": hue, d: own.map(outlineOf).join("") }));
  }
  return group;
}

/** @type {(size: number, groups: SVGElement[]) => SVGElement} */
function pictureOf(size, groups) {
  const viewBox = `0 0 ${size * 10} ${size * 10}`;
  const picture = createSvg("svg", { class: "tile-picture", viewBox, "aria-hidden": "true" });
  picture.append(...groups);
  return picture;
}

/** @param {string} board Row after row. */
export function drawStagePicture(board) {
  const size = Math.sqrt(board.length);
  const rows = Array.from({ length: size }, (_, row) => board.slice(row * size, (row + 1) * size));
  return pictureOf(size, [groupOf(tilesIn(rows))]);
}

/**
 * The stages fill it in equal parts, from the ground up.
 * @param {{picture: string[]}} world
 * @param {boolean[]} won For each of its stages.
 * @param {number} [fresh] The index of the one that has just been won.
 */
export function drawWorldPicture({ picture }, won, fresh = -1) {
  const tiles = tilesIn(picture).sort((one, other) => other.row - one.row || one.col - other.col);
  const edge = (/** @type {number} */ part) => Math.round((part * tiles.length) / won.length);
  const parts = won.map((isWon, part) =>
    groupOf(tiles.slice(edge(part), edge(part + 1)), { "data-empty": !isWon, "data-fresh": part === fresh }),
  );
  return pictureOf(picture.length, parts);
}
