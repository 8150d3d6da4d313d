/** Regions: the groups of squares that clear when they are full. Each counts as one line. */

/** @import {EditionSpec} from "./edition.js" */

/**
 * @typedef {object} Region A rectangle of the board.
 * @property {"row" | "column" | "box"} kind
 * @property {number} number Among those of its kind, from 0.
 * @property {number} row
 * @property {number} col
 * @property {number} height
 * @property {number} width
 * @property {number[]} squares As board indexes, in reading order.
 */

/** @type {(rules: EditionSpec) => Region[]} */
export const regionsOf = ({ size, boxes }) => [
  ...tiling(size, "row", 1, size),
  ...tiling(size, "column", size, 1),
  ...(boxes ? tiling(size, "box", boxes, boxes) : []),
];

/** @type {(size: number, kind: Region["kind"], height: number, width: number) => Region[]} */
function tiling(size, kind, height, width) {
  return Array.from({ length: size ** 2 / (height * width) }, (_, number) => {
    const [row, col] = [Math.floor((number * width) / size) * height, (number * width) % size];
    const squares = Array.from(
      { length: height * width },
      (_, index) => (row + Math.floor(index / width)) * size + col + (index % width),
    );
    return { kind, number, row, col, height, width, squares };
  });
}

/** @type {(regions: Region[]) => Set<number>} A square that they share comes once. */
export const squaresOfRegions = (regions) => new Set(regions.flatMap(({ squares }) => squares));

/**
 * Where the first row among these meets the first column, if there are both.
 * @param {Region[]} regions
 */
export function crossingOf(regions) {
  const [across, down] = ["row", "column"].map((kind) => regions.find((region) => region.kind === kind));
  return across && down && { row: across.row, col: down.col };
}
