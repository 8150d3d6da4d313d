/** What the first move of the coach's plan does on a stage. Each claim is worked out with the rules themselves. */

import { countGaps } from "../gaps.js";
import { stepsOfPlan } from "../plan-outcome.js";
import { makesRoom, meets, pointAt, squaresOf } from "../reason-parts.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Outcome} from "../../rules/position.js" */
/** @import {Region} from "../../rules/regions.js" */
/** @import {Effects, Things} from "../../rules/things.js" */
/** @import {Plan} from "../planner.js" */
/** @import {Reason} from "../reasons.js" */
/** @import {VisibleStage} from "./state.js" */

/**
 * @typedef {keyof typeof FINDERS | "no-way"} StageReasonKind
 * @typedef {Outcome & {effects: Effects, position: {things: Things}}} Step
 * @typedef {{edition: Edition, goal: number, start: VisibleStage, move: Step, later: Step[], built: Region[]}} Situation
 *   `built` has the regions that the move adds to and does not clear, fullest first.
 * @typedef {(situation: Situation) => Omit<Reason, "kind"> | false | undefined} Finder
 */

/** @type {(effect: keyof Effects) => Finder} A region that the move adds to, and whose clear has this effect. */
const readies =
  (effect) =>
  ({ built, later }) => {
    const region = built.find((region) =>
      later.some(({ cleared, effects }) => cleared.includes(region) && meets(region, effects[effect])),
    );
    return region && pointAt(region);
  };

/** @type {(situation: Situation, squares: number[]) => ReturnType<Finder>} One that holds any of these, and is half full. */
function buildsOn({ built, move }, squares) {
  const region = built.find((region) => meets(region, squares));
  return (
    region && 2 * countGaps(move.position.board, region.squares) <= region.squares.length && pointAt(region)
  );
}

/** @satisfies {Record<string, Finder>} The first that finds something gives the reason. */
const FINDERS = {
  wins: ({ goal, move }) => move.position.things.collected >= goal && {},
  "wins-soon": ({ goal, later }) => later.some(({ position }) => position.things.collected >= goal) && {},
  unlocks: ({ move }) => move.effects.unlocked.length > 0 && {},
  gems: ({ move: { effects } }) => effects.gems.length > 0 && { count: effects.gems.length },
  key: ({ move }) => move.effects.keys.length > 0 && {},
  fires: ({ move }) => move.effects.fired.length > 0 && {},
  cracks: ({ move }) => move.effects.cracked.length > 0 && {},
  "makes-room": makesRoom,
  clears: ({ move: { cleared } }) => cleared.length > 0 && { region: cleared[0].kind },
  "gem-next": readies("gems"),
  "key-next": readies("keys"),
  "firework-next": readies("fired"),
  "ice-next": readies("cracked"),
  "toward-key": (situation) => buildsOn(situation, situation.move.position.things.keys),

  "toward-gem"(situation) {
    const { targets, things } = situation.move.position;
    return buildsOn(
      situation,
      targets.filter((gem) => !things.locks.includes(gem)),
    );
  },

  "sets-up"({ built, later }) {
    const step = later.find(({ cleared }) => cleared.length > 0);
    const region = built.find((region) => step?.cleared.includes(region));
    return region && { piece: step?.piece, ...pointAt(region) };
  },

  "lands-gem": ({ move }) => move.effects.landed.length > 0 && {},
};

/** @type {(edition: Edition, start: VisibleStage, goal: number, plan: Plan) => Reason} */
export function stageReason(edition, start, goal, { placements, isWhole }) {
  if (!isWhole) return { kind: "no-way" };
  const [move, ...later] = /** @type {Step[]} */ (stepsOfPlan(edition, start, placements));
  const covered = squaresOf(edition, move);
  const gaps = (/** @type {Region} */ { squares }) => countGaps(move.position.board, squares);
  const built = edition.regions
    .filter((region) => meets(region, covered) && !move.cleared.includes(region))
    .sort((one, other) => gaps(one) - gaps(other));
  for (const [kind, find] of /** @type {[StageReasonKind, Finder][]} */ (Object.entries(FINDERS))) {
    const found = find({ edition, goal, start, move, later, built });
    if (found) return { kind, ...found };
  }
  return { kind: "fits", count: later.length };
}
