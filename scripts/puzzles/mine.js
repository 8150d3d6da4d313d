/** Writes seeds/puzzles/, the same every time: node scripts/puzzles/mine.js [CHAPTER ...] */

import { CHAPTERS } from "./chapters.js";
import { mineChapter, writeChapter } from "./journey.js";

const ids = CHAPTERS.map(({ id }) => id);
const named = process.argv.slice(2);
const unknown = named.find((id) => !ids.includes(id));
if (unknown) {
  console.error(`There is no chapter called ${unknown}. Choose from ${ids.join(", ")}.`);
  process.exit(2);
}

for (const chapter of CHAPTERS.filter(({ id }) => !named.length || named.includes(id))) {
  const started = performance.now();
  const puzzles = mineChapter(chapter);
  writeChapter(chapter, puzzles);
  const percents = puzzles.map(({ grade }) => Number((100 * grade.chance).toPrecision(2)));
  console.log(
    `${chapter.id}: ${puzzles.length} puzzles, ${Math.max(...percents)}% to ${Math.min(...percents)}% by random play, ` +
      `${puzzles.filter(({ grade }) => grade.greedy).length} by greedy play, ` +
      `in ${((performance.now() - started) / 1000).toFixed(1)} s`,
  );
}
