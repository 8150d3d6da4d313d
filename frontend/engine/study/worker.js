/** The study board's own thread, which the page ends when its question is out of date. */

import { answerQuestions, neededWeights } from "../coach/answering.js";
import { Planner } from "../coach/planner.js";
import { buildEdition } from "../rules/edition.js";
import { gradeOf } from "./grade.js";
import { plansFor } from "./plans.js";

/** @type {{edition: import("../rules/edition.js").Edition, weights: Int8Array | null}} Those that were last sent. */
let loaded;
/** @type {Planner} */
let planner;

answerQuestions(async ({ revision, rules, visible, mode, setup }) => {
  if (setup) return { grade: gradeOf(loaded.edition, setup) };
  if (visible) {
    if (mode !== planner.mode) planner = new Planner(loaded.edition, loaded.weights, mode);
    return { plans: plansFor(planner, visible) };
  }
  loaded = { edition: buildEdition(rules), weights: await neededWeights(revision) };
  planner = new Planner(loaded.edition, loaded.weights);
  return null;
});
