/** The page's side of the coach. Its worker starts on the first question, unless it is started sooner. */

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Plan, VisiblePosition} from "./planner.js" */
/** @import {Reason} from "./reasons.js" */
/** @import {Verdict} from "./verdicts.js" */
/** @typedef {{summary: {revision: string}, edition: {spec: EditionSpec}}} Subject */

/** @type {Worker | null} */
let worker = null;
/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let questions = 0;

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data: { id, answer, problem } }) => {
    if (problem) waiting.get(id)?.reject(new Error(problem));
    else waiting.get(id)?.resolve(answer);
    waiting.delete(id);
  };
  started.onerror = () => {
    started.terminate();
    worker = null;
    for (const { reject } of waiting.values()) reject(new Error("the coach could not be loaded"));
    waiting.clear();
  };
  return started;
}

/** Loads the worker ahead of a question that may come when the network has gone. */
export function startCoach() {
  worker ??= startWorker();
  return worker;
}

/** @type {(subject: Subject, question: object) => Promise<any>} */
function ask({ summary, edition }, question) {
  startCoach().postMessage({ id: ++questions, revision: summary.revision, rules: edition.spec, ...question });
  return new Promise((resolve, reject) => waiting.set(questions, { resolve, reject }));
}

/** @type {(position: VisiblePosition) => VisiblePosition} Nothing else of a run ever reaches the worker. */
const visiblePartOf = ({ board, hand, score, streak }) => ({ board, hand, score, streak });

/** @type {(subject: Subject, position: VisiblePosition) => Promise<Plan & {reason: Reason}>} */
export const planHand = (subject, position) => ask(subject, { visible: visiblePartOf(position) });

/** @type {(subject: Subject, hands: VisiblePosition[][]) => Promise<Verdict[]>} */
export const judgeHands = (subject, hands) =>
  ask(subject, { hands: hands.map((hand) => hand.map(visiblePartOf)) });

/** @type {(subject: Subject, hands: VisiblePosition[][]) => Promise<(number | null)[]>} See accuracy.js. */
export const rateHands = (subject, hands) =>
  ask(subject, { ratedHands: hands.map((hand) => hand.map(visiblePartOf)) });

/** @type {(subject: Subject, hand: VisiblePosition[]) => Promise<number>} See last-chance.js. */
export const findLastChance = (subject, hand) => ask(subject, { lostHand: hand.map(visiblePartOf) });
