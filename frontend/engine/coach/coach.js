/** The page's side of the coach. Its worker starts on the first question, unless it is started sooner. */

import { Thread } from "./thread.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Plan, VisiblePosition} from "./planner.js" */
/** @import {Reason} from "./reasons.js" */
/** @import {VisibleStage} from "./stage/state.js" */
/** @import {Played, Verdict} from "./verdicts.js" */
/** @typedef {{summary: {revision: string, mode: Mode}, edition: {rules: EditionSpec}, run?: {setup: Setup | null}}} Subject */

const thread = new Thread(new URL("worker.js", import.meta.url));

/** Loads the worker ahead of a question that may come when the network has gone. */
export const startCoach = () => thread.start();

/** @type {(subject: Subject, question: object) => Promise<any>} */
function ask({ summary: { revision, mode }, edition: { rules }, run }, question) {
  const goal = run?.setup?.goal;
  return thread.ask({
    revision,
    mode,
    rules,
    ...(goal?.kind === "gems" && { gems: goal.gems }),
    ...question,
  });
}

/** @type {(position: VisiblePosition & Partial<VisibleStage>) => VisiblePosition} Nothing else of a run ever reaches the worker. */
const visiblePartOf = ({ board, hand, score, streak, grace, targets, things }) => ({
  board,
  hand,
  score,
  streak,
  grace,
  ...(things && { targets, things }),
});

/** @type {(subject: Subject, position: VisiblePosition) => Promise<Plan & {reason: Reason}>} */
export const planHand = (subject, position) => ask(subject, { visible: visiblePartOf(position) });

/** @type {(subject: Subject, hands: Played[][]) => Promise<Verdict[]>} */
export const judgeHands = (subject, hands) =>
  ask(subject, {
    hands: hands.map((hand) => hand.map((each) => ({ ...visiblePartOf(each), lines: each.lines }))),
  });

/** @type {(subject: Subject, hand: VisiblePosition[]) => Promise<number>} See last-chance.js. */
export const findLastChance = (subject, hand) => ask(subject, { lostHand: hand.map(visiblePartOf) });
