/** The address of any puzzle. It holds the whole puzzle, so making one needs no server. */

import { encodeSetup } from "../../engine/rules/setup-code.js";
import { SITE_PATH } from "../../lib/site.js";

/** @param {string} code */
export const addressOfCode = (code) => `${SITE_PATH}puzzles/shared/${code}/`;

/** @type {(...puzzle: Parameters<typeof encodeSetup>) => string} */
export const puzzleAddress = (revision, rules, setup) => addressOfCode(encodeSetup(revision, rules, setup));
