/** The page's side of the puzzle solver and maker. They have a worker of their own, apart from the coach's. */

import { Thread } from "../coach/thread.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Puzzle} from "./mining.js" */
/** @import {Answer} from "./solver.js" */

const thread = new Thread(new URL("worker.js", import.meta.url));

/** Loads the worker ahead of a question that may come when the network has gone. */
export const startSolver = () => thread.start();

/** @type {(rules: EditionSpec, setup: Setup, position: Position) => Promise<Answer>} */
export const solve = (rules, setup, position) => thread.ask({ rules, setup, position });

/** @type {(rules: EditionSpec, level: number, seed: number) => Promise<Puzzle>} */
export const makePuzzle = (rules, level, seed) => thread.ask({ rules, level, seed });
