/** A worker's side of the questions that a page asks through thread.js. */

import { weightsFor } from "./trained.js";

class TablesMissing extends Error {}

/** @type {(error: unknown) => never} The page then asks again. */
export function throwNotLoaded(error) {
  throw new TablesMissing(`${error}`);
}

/** @param {string} revision */
export const neededWeights = (revision) => weightsFor(revision).catch(throwNotLoaded);

/** @param {(question: any) => unknown} answerFor What it throws is the question's problem. */
export function answerQuestions(answerFor) {
  addEventListener("message", async ({ data: { id, ...question } }) => {
    try {
      postMessage({ id, answer: await answerFor(question) });
    } catch (error) {
      postMessage({ id, problem: `${error}`, isNotLoaded: error instanceof TablesMissing });
    }
  });
}
