/** The study board's own thread, which the page ends when its question is out of date. */

import { Planner } from "../coach/planner.js";
import { weightsFor } from "../coach/trained.js";
import { buildEdition } from "../rules/edition.js";
import { gradeOf } from "./grade.js";
import { plansFor } from "./plans.js";

/** @type {Planner} For the edition that was last sent. */
let planner;

addEventListener("message", async ({ data: { id, revision, rules, visible, setup } }) => {
  try {
    if (setup) return postMessage({ id, answer: { grade: gradeOf(planner.edition, setup) } });
    if (visible) return postMessage({ id, answer: { plans: plansFor(planner, visible) } });
    planner = new Planner(buildEdition(rules), await weightsFor(revision));
    postMessage({ id });
  } catch (error) {
    postMessage({ id, problem: `${error}`, isNotLoaded: Boolean(rules) });
  }
});
