/**
 * Finds what the strong opponents should value in a board, and writes worths.json: node scripts/opponents/tune-worths.js
 * Each trial plays one deal twice, with every worth nudged one way and then the other, and moves towards the better.
 */

import { writeFileSync } from "node:fs";
import { shapesOf } from "../../frontend/engine/coach/bits.js";
import { judgeOf, pointsBy } from "../../frontend/engine/opponents/aims.js";
import { playGame } from "../../frontend/engine/opponents/game.js";
import { playerWith } from "../../frontend/engine/opponents/player.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { readEdition } from "../coach/editions.js";

const START = {
  square: 0.08,
  nearLine: 0.05,
  nearPair: 0.12,
  nearTriple: 0.12,
  neat: 1.5,
  safe: 0.3,
  hand: 4,
  combo: 0.7,
  patience: 0.7,
};
const [TRIALS, NUDGE, RATE, WIDTH] = [700, 1.5, 0.3, 5];

/** @param {string} id */
function tune(id) {
  const { edition, weights } = readEdition(id);
  const shapes = shapesOf(edition);
  const judge = judgeOf(edition, shapes, weights);
  /** @type {(change: (value: number, index: number) => number, from: typeof START) => typeof START} */
  const changed = (change, from) =>
    /** @type {typeof START} */ (
      Object.fromEntries(Object.entries(from).map(([name, value], index) => [name, change(value, index)]))
    );
  let worth = START;
  for (let seed = 0; seed < TRIALS; seed++) {
    const signOf = (/** @type {number} */ index) => (roll(~seed, index) & 1 ? 1 : -1);
    const [one, other] = [1, -1].map((way) => {
      const tried = changed((value, index) => value * NUDGE ** (way * signOf(index)), worth);
      const aim = () => pointsBy(tried, edition, judge, shapes);
      return (
        playGame(edition, playerWith(edition, { notices: 100, plans: 3, width: WIDTH, aim }), seed).scores.at(
          -1,
        ) ?? 1
      );
    });
    const step = RATE * (1.2 - seed / TRIALS) * Math.max(-0.3, Math.min(0.3, Math.log(one / other)));
    worth = changed((value, index) => value * Math.exp(step * signOf(index)), worth);
  }
  return changed((value) => Number(value.toPrecision(2)), worth);
}

const worths = Object.fromEntries(["classic", "streak", "grand", "boxes"].map((id) => [id, tune(id)]));
writeFileSync(
  new URL("../../frontend/engine/opponents/worths.json", import.meta.url),
  `${JSON.stringify(worths, null, 2)}\n`,
);
