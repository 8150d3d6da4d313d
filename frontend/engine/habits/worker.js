/** Reports on finished games, in a thread of its own so that no hint waits for it. It works only while it is asked to. */

import { answerQuestions, neededWeights } from "../coach/answering.js";
import { Planner } from "../coach/planner.js";
import { RunHistory } from "../coach/run-history.js";
import { buildEdition } from "../rules/edition.js";
import { reportOn } from "./report.js";

const SLICE_MS = 40;

/** @type {ReturnType<typeof reportOn>} */
let work;

// A question with a game begins on it. Any other goes on, and gets the report or null.
answerQuestions(async ({ game }) => {
  if (game) {
    const [edition, weights] = [buildEdition(game.rules), await neededWeights(game.revision)];
    work = reportOn(new Planner(edition, weights, game.mode), new RunHistory(edition, game.seed, game.log));
  }
  const until = performance.now() + SLICE_MS;
  let step = work.next();
  while (!step.done && performance.now() < until) step = work.next();
  return step.value ?? null;
});
