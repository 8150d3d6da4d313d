/** The page's side of the opponents' worker. */

import { Thread } from "../coach/thread.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Game} from "./game.js" */

const thread = new Thread(new URL("worker.js", import.meta.url));

/**
 * An opponent's whole game, which is the same on every device. It lasts a match's hands unless told otherwise.
 * @type {(question: {revision: string, rules: EditionSpec, opponent: string, seed: number, hands?: number}) => Promise<Game>}
 */
export const askOpponent = (question) => thread.ask(question);
