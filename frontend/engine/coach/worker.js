/** The coach's own thread, so that thinking never holds up the page. */

import { buildEdition } from "../rules/edition.js";
import { answerQuestions, throwNotLoaded } from "./answering.js";
import { lastChance } from "./last-chance.js";
import { Planner } from "./planner.js";
import { reasonFor } from "./reasons.js";
import { StagePlanner } from "./stage/planner.js";
import { stageReason } from "./stage/reasons.js";
import { judgeStageHand } from "./stage/verdicts.js";
import { weightsFor } from "./trained.js";
import { judgeHand } from "./verdicts.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */

/** @type {Map<string, Planner | StagePlanner>} */
const planners = new Map();

/**
 * @param {string} revision
 * @param {EditionSpec} rules
 * @param {Mode | "stage"} mode
 */
async function plannerFor(revision, rules, mode) {
  const key = `${revision} ${mode}`;
  if (!planners.has(key)) {
    const [edition, weights] = [buildEdition(rules), await weightsFor(revision)];
    planners.set(
      key,
      mode === "stage" ? new StagePlanner(edition, weights) : new Planner(edition, weights, mode),
    );
  }
  return /** @type {Planner | StagePlanner} */ (planners.get(key));
}

/** @type {(planner: StagePlanner, question: any) => object} */
function answerOnStage(planner, { gems, visible, hands }) {
  if (hands) return hands.map((/** @type {any} */ hand) => judgeStageHand(planner, hand, gems));
  const plan = planner.plan(visible, gems);
  return { ...plan, reason: stageReason(planner.edition, visible, gems, plan) };
}

answerQuestions(async (question) => {
  const { revision, rules, mode, gems, visible, hands, lostHand } = question;
  if (lostHand) return lastChance(buildEdition(rules), lostHand, gems);
  const planner = await plannerFor(revision, rules, gems ? "stage" : mode).catch(throwNotLoaded);
  if (planner instanceof StagePlanner) return answerOnStage(planner, question);
  if (!visible) return hands.map((/** @type {any} */ hand) => judgeHand(planner, hand));
  const plan = planner.plan(visible);
  return { ...plan, reason: reasonFor(planner, visible, plan) };
});
