/** Random ids and seeds. Plain http has no `crypto.randomUUID`, so they are built from random bytes. */

import { roll } from "../engine/rules/deal.js";

/** @param {number} count */
const randomWords = (count) => [...crypto.getRandomValues(new Uint32Array(count))];

/** @param {number[]} words */
function uuidFrom(words) {
  const hex = words.map((word) => word.toString(16).padStart(8, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

export const randomSeed = () => randomWords(1)[0];

export const randomRunId = () => uuidFrom(randomWords(4));

export const randomCommandId = () =>
  randomWords(2)
    .map((word) => word.toString(36))
    .join("");

/**
 * The same text always gives the same id, so that two tabs rescuing the same moves make one fork.
 * @param {string} text
 */
export const derivedRunId = (text) =>
  uuidFrom(
    [1, 2, 3, 4].map((lane) => [...text].reduce((hash, mark) => roll(hash, mark.charCodeAt(0)), lane)),
  );
