/** Starts matches with no server. Once shown, one is kept and sent like any other run. */

import { rivalPositions } from "../engine/rules/match.js";
import { Replica } from "./replica.js";

/** @import {Match} from "../engine/rules/match.js" */
/** @import {Boot} from "./types.js" */

/** As game/matches/hooks.py has it. */
const MATCH_KIND = { kind: "match", allows: { restart: false, local_resume: true, free_help: false } };

/**
 * It throws if the rival's moves are illegal, as the server would never take the run.
 * @param {Required<Boot>["offered"]} edition
 * @param {Match & {seed: number, practice?: boolean}} terms A match against one's own game is always practice.
 */
export function newMatch(edition, { seed, hands, rival, practice = rival?.kind === "self" }) {
  const match = { hands, rival };
  const replica = Replica.fresh(edition, { ...MATCH_KIND, seed, match, practice });
  rivalPositions(replica.edition, seed, match);
  replica.touched = Date.now();
  return replica;
}

/**
 * The same deal and rival again, as practice.
 * @param {Replica} replica A match.
 */
export function rematchOf({ summary: { revision, seed, match }, edition: { rules } }) {
  return newMatch({ revision, rules }, { .../** @type {Match} */ (match), seed, practice: true });
}
