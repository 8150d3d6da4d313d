/** A worker's side of the questions that a page asks through thread.js. */

import { weightsFor } from "./trained.js";

class TablesMissing extends Error {}

/** @type {(revision: string) => ReturnType<typeof weightsFor>} If they do not arrive, the page asks again. */
export const neededWeights = (revision) =>
  weightsFor(revision).catch((error) => {
    throw new TablesMissing(`${error}`);
  });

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
