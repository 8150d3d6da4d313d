/**
 * How each opponent thinks. Only how much it notices differs from one edition to another.
 * Players that only survive score almost alike in a match's few hands, so the strongest play for points.
 */

import { points, tidiness } from "./aims.js";
import { nearestBuiltIn, opponentOf } from "./roster.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {AimMaker} from "./aims.js" */

/**
 * @typedef {object} Style
 * @property {number} notices The percentage of spots that it sees.
 * @property {number} plans How many pieces it thinks about at once.
 * @property {number} width How many boards it keeps in mind for each set of pieces.
 * @property {AimMaker} aim
 * @property {number} [luck] With another number, it overlooks other spots.
 * @property {boolean} [isInOrder] Whether it takes the first piece that fits, instead of choosing one.
 */

/** @type {Record<string, Omit<Style, "notices">>} */
const MANNERS = {
  snail: { plans: 1, width: 1, aim: tidiness, isInOrder: true },
  duck: { plans: 1, width: 1, aim: tidiness, isInOrder: true },
  rabbit: { plans: 1, width: 1, aim: tidiness },
  crab: { plans: 1, width: 1, aim: tidiness },
  hedgehog: { plans: 2, width: 3, aim: tidiness },
  beaver: { plans: 3, width: 2, aim: tidiness },
  fox: { plans: 3, width: 2, aim: points },
  owl: { plans: 3, width: 3, aim: points },
  octopus: { plans: 3, width: 5, aim: points },
  coach: { plans: 3, width: 16, aim: points },
};

/** @type {(id: string, rules: EditionSpec) => Style} */
export const styleOf = (id, rules) => ({
  ...MANNERS[id],
  notices: opponentOf(id).notices[nearestBuiltIn(rules)],
});
