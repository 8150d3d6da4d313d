/** The page's side of the coach. Its worker starts on the first question, unless it is started sooner. */

import { Thread } from "./thread.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Plan, VisiblePosition} from "./planner.js" */
/** @import {Reason} from "./reasons.js" */
/** @import {Played, Verdict} from "./verdicts.js" */
/** @typedef {{summary: {revision: string, mode: Mode}, edition: {rules: EditionSpec}}} Subject */

const thread = new Thread(new URL("worker.js", import.meta.url));

/** Loads the worker ahead of a question that may come when the network has gone. */
export const startCoach = () => thread.start();

/** @type {(subject: Subject, question: object) => Promise<any>} */
const ask = ({ summary, edition }, question) =>
  thread.ask({ revision: summary.revision, mode: summary.mode, rules: edition.rules, ...question });

/** @type {(position: VisiblePosition) => VisiblePosition} Nothing else of a run ever reaches the worker. */
const visiblePartOf = ({ board, hand, score, streak, grace }) => ({ board, hand, score, streak, grace });

/** @type {(subject: Subject, position: VisiblePosition) => Promise<Plan & {reason: Reason}>} */
export const planHand = (subject, position) => ask(subject, { visible: visiblePartOf(position) });

/** @type {(subject: Subject, hands: Played[][]) => Promise<Verdict[]>} */
export const judgeHands = (subject, hands) =>
  ask(subject, {
    hands: hands.map((hand) => hand.map((each) => ({ ...visiblePartOf(each), lines: each.lines }))),
  });

/** @type {(subject: Subject, hand: VisiblePosition[]) => Promise<number>} See last-chance.js. */
export const findLastChance = (subject, hand) => ask(subject, { lostHand: hand.map(visiblePartOf) });
