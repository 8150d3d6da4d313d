/** Mines the journey's chapters, and reads and writes their files. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { EMPTY } from "../../frontend/engine/rules/board.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { minePuzzles } from "../../frontend/engine/solver/mining.js";
import { Dice } from "../../frontend/engine/solver/model-play.js";
import { readEdition } from "../coach/editions.js";
import { CHAPTERS } from "./chapters.js";
import { DROPPED } from "./dropped.js";
import { idOf, patternOf } from "./identity.js";

/** @import {Puzzle, Recipe} from "../../frontend/engine/solver/mining.js" */
/** @import {Chapter, Step} from "./chapters.js" */
/** @typedef {Puzzle & {id: string, lesson?: string}} Entry */

const FOLDER = new URL("../../seeds/puzzles/", import.meta.url);
const SEED = 1;
/** In moves tried: for one candidate, and for one puzzle before the miner gives up. */
const [EFFORT, PATIENCE] = [400_000, 60_000_000];

export const EDITIONS = { classic: readEdition("classic").edition, streak: readEdition("streak").edition };

/** @param {Puzzle} puzzle */
export const editionOf = ({ edition }) => EDITIONS[/** @type {keyof typeof EDITIONS} */ (edition)];

/** @returns {{id: string, puzzles: Entry[]}[]} */
export const readJourney = () =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8")));

/**
 * Each puzzle has a seed of its own, so that replacing one leaves the others as they are.
 * @type {(chapter: Chapter) => Entry[]}
 */
export function mineChapter(chapter) {
  const seed = roll(SEED, CHAPTERS.indexOf(chapter));
  /** @type {Set<string>} */
  const boards = new Set();
  let place = 0;
  return chapter.steps.flatMap((step) =>
    Array.from({ length: step.count }, () => {
      const edition = EDITIONS[step.edition ?? (place % 2 ? "streak" : "classic")];
      const found = minePuzzles(edition, recipeFor(chapter, step), new Dice(roll(seed, place++)), {
        left: PATIENCE,
      });
      for (const puzzle of found) {
        const entry = entryFor(chapter, step, puzzle);
        const { chance } = entry.grade;
        if (chance <= step.chance[0] || chance > step.chance[1]) continue;
        const pattern = patternOf(entry.setup.board);
        if (!showsPieces(entry.setup.board) || boards.has(pattern) || entry.id in DROPPED) continue;
        boards.add(pattern);
        return entry;
      }
      throw new Error(`No puzzle ${place} was found for ${chapter.id}. Ask less of it in chapters.js.`);
    }).sort((a, b) => b.grade.chance - a.grade.chance),
  );
}

/** @param {string[]} board Most squares are beside one of their own hue. Many clears leave only crumbs. */
function showsPieces(board) {
  const joined = board.flatMap((text, row) =>
    [...text].flatMap((hue, col) =>
      hue === EMPTY
        ? []
        : [[text[col - 1], text[col + 1], board[row - 1]?.[col], board[row + 1]?.[col]].includes(hue)],
    ),
  );
  return joined.filter(Boolean).length >= 0.75 * joined.length;
}

/** @type {(chapter: Chapter, step: Step) => Recipe} */
const recipeFor = ({ idea }, step) => ({
  ...step,
  effort: EFFORT,
  accepts: (tree, solution) => (step.accepts?.(tree, solution) ?? true) && idea(tree),
});

/** @type {(chapter: Chapter, step: Step, puzzle: Puzzle) => Entry} */
const entryFor = (chapter, { lesson }, puzzle) => ({
  id: idOf(chapter.id, puzzle),
  ...(lesson && { lesson }),
  ...puzzle,
  grade: { ...puzzle.grade, chance: Number(puzzle.grade.chance.toPrecision(3)) },
});

/** @type {(chapter: Chapter, puzzles: Entry[]) => void} One puzzle a line. */
export function writeChapter(chapter, puzzles) {
  const number = String(CHAPTERS.indexOf(chapter) + 1).padStart(2, "0");
  const lines = puzzles.map((puzzle) => `  ${JSON.stringify(puzzle)}`).join(",\n");
  writeFileSync(
    new URL(`${number}-${chapter.id}.json`, FOLDER),
    `{"id": "${chapter.id}", "puzzles": [\n${lines}\n]}\n`,
  );
}
