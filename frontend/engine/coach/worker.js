/** The coach's own thread, so that thinking never holds up the page. */

import { buildEdition } from "../rules/edition.js";
import { lastChance } from "./last-chance.js";
import { Planner } from "./planner.js";
import { reasonFor } from "./reasons.js";
import { weightsFor } from "./trained.js";
import { judgeHand } from "./verdicts.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */

/** @type {Map<string, Planner>} */
const planners = new Map();

/**
 * @param {string} revision
 * @param {EditionSpec} rules
 * @param {Mode} mode
 */
async function plannerFor(revision, rules, mode) {
  const key = `${revision} ${mode}`;
  const planner = planners.get(key) ?? new Planner(buildEdition(rules), await weightsFor(revision), mode);
  planners.set(key, planner);
  return planner;
}

addEventListener("message", async ({ data: { id, revision, rules, mode, visible, hands, lostHand } }) => {
  try {
    if (lostHand) return postMessage({ id, answer: lastChance(buildEdition(rules), lostHand) });
    const planner = await plannerFor(revision, rules, mode).catch((error) =>
      postMessage({ id, problem: `${error}`, isNotLoaded: true }),
    );
    if (!planner) return;
    if (visible) {
      const plan = planner.plan(visible);
      return postMessage({ id, answer: { ...plan, reason: reasonFor(planner, visible, plan) } });
    }
    postMessage({ id, answer: hands.map((/** @type {any} */ hand) => judgeHand(planner, hand)) });
  } catch (error) {
    postMessage({ id, problem: `${error}` });
  }
});
