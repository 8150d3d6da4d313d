/** The study board's own thread, which the page ends when its question is out of date. */

import { answerQuestions, neededWeights } from "../coach/answering.js";
import { Planner } from "../coach/planner.js";
import { buildEdition } from "../rules/edition.js";
import { gradeOf } from "./grade.js";
import { plansFor } from "./plans.js";

/** @type {Planner} For the edition that was last sent. */
let planner;

answerQuestions(async ({ revision, rules, visible, setup }) => {
  if (setup) return { grade: gradeOf(planner.edition, setup) };
  if (visible) return { plans: plansFor(planner, visible) };
  planner = new Planner(buildEdition(rules), await neededWeights(revision));
  return null;
});
