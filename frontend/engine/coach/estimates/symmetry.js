/** Patterns of squares, and which of them are turns or mirror images of each other. */

/** @type {(size: number, height: number, width: number, isTurned?: boolean) => number[][]} The squares of each. */
export const windowsOf = (size, height, width, isTurned = false) =>
  Array.from({ length: (size - height + 1) * (size - width + 1) }, (_, window) =>
    Array.from({ length: height * width }, (_, bit) => {
      const row = Math.floor(window / (size - width + 1)) + Math.floor(bit / width);
      const col = (window % (size - width + 1)) + (bit % width);
      return isTurned ? col * size + row : row * size + col;
    }),
  );

/**
 * A name that a shape shares with its turns and mirror images only.
 * @param {import("../bits.js").Shape} shape
 */
export function familyOf({ downs, rights, height, width }) {
  const images = Array.from({ length: 8 }, (_, symmetry) => {
    const squares = [...downs].map((down, square) => {
      const row = symmetry & 1 ? height - 1 - down : down;
      const col = symmetry & 2 ? width - 1 - rights[square] : rights[square];
      return symmetry & 4 ? `${col}:${row}` : `${row}:${col}`;
    });
    return `${squares.sort()}`;
  });
  return images.sort()[0];
}

/**
 * For each table entry, the number of the weight that it shares with its turns and mirror images.
 * @param {number} size
 * @param {number[][]} patterns The squares of each, lowest bit first. It has an entry for each way to fill them.
 * @param {number} extra Entries at the end that share nothing.
 */
export function shareWeights(size, patterns, extra) {
  const nameOf = (/** @type {number[]} */ squares) => `${[...squares].sort()}`;
  let total = 0;
  const byName = new Map(
    patterns.map((squares) => {
      total += 1 << squares.length;
      return [nameOf(squares), { squares, start: total - (1 << squares.length) }];
    }),
  );
  const weightOf = new Int32Array(total + extra).fill(-1);
  let count = 0;
  for (const { squares, start } of byName.values()) {
    if (weightOf[start] >= 0) continue;
    const images = Array.from({ length: 8 }, (_, symmetry) => {
      const moved = squares.map((square) => {
        const row = symmetry & 1 ? size - 1 - Math.floor(square / size) : Math.floor(square / size);
        const col = symmetry & 2 ? size - 1 - (square % size) : square % size;
        return symmetry & 4 ? col * size + row : row * size + col;
      });
      const image = byName.get(nameOf(moved)) ?? { squares, start };
      return { start: image.start, bits: moved.map((square) => image.squares.indexOf(square)) };
    });
    for (let filling = 0; filling < 1 << squares.length; filling++) {
      if (weightOf[start + filling] >= 0) continue;
      for (const image of images) {
        weightOf[image.start + image.bits.reduce((sum, to, bit) => sum | (((filling >> bit) & 1) << to), 0)] =
          count;
      }
      count++;
    }
  }
  for (let entry = total; entry < total + extra; entry++) weightOf[entry] = count++;
  return { weightOf, count };
}
