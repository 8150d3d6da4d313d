/** What tuning the opponents and rating them have in common. */

import { writeFileSync } from "node:fs";
import { MATCH_HANDS, OPPONENTS } from "../../frontend/engine/opponents/roster.js";

const WEAKEST_RATING = 600;

/** @type {(score: number, other: number) => number} A tie counts as half. */
export const winOf = (score, other) => (1 + Math.sign(score - other)) / 2;

/**
 * Fits the Bradley-Terry model to a round robin, on the Elo scale: 400 points more wins ten matches to one.
 * @param {number[][]} shares What each player won of its matches against each, weakest first. Against itself that is half.
 */
export function ratingsFrom(shares) {
  let strengths = shares.map(() => 1);
  for (let round = 0; round < 5000; round++) {
    const next = shares.map((row, own) => {
      const expected = strengths.reduce((sum, other) => sum + 1 / (strengths[own] + other), 0);
      return row.reduce((sum, share) => sum + share) / expected;
    });
    strengths = next.map((strength) => strength / next[0]);
  }
  return strengths.map((strength) => WEAKEST_RATING + 10 * Math.round(40 * Math.log10(strength)));
}

/** Writes `OPPONENTS` back to its file, with each table on one line. */
export function saveRoster() {
  const text = JSON.stringify({ hands: MATCH_HANDS, opponents: OPPONENTS }, null, 2);
  const file = new URL("../../frontend/engine/opponents/roster.json", import.meta.url);
  writeFileSync(file, `${text.replace(/\{[^{}]*\}/g, (table) => table.replace(/\s+/g, " "))}\n`);
}
