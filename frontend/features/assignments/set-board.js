/** A set puzzle as the server describes it to its leader, with the solver to ask about it. */

import { buildEdition } from "../../engine/rules/edition.js";
import { solve } from "../../engine/solver/ask.js";
import { ngettext } from "../../lib/text/gettext.js";
import { commonWrongTurn } from "./wrong-turn.js";

/** @import {Placement, Position} from "../../engine/rules/position.js" */

/**
 * @param {object} data
 * @param {import("../../engine/rules/edition.js").EditionSpec} data.rules
 * @param {import("../../engine/rules/setup.js").Setup} data.setup
 * @param {Placement[][][]} data.deadEnds
 */
export function readSetBoard({ rules, setup, deadEnds }) {
  const edition = buildEdition(rules);
  const solveFrom = (/** @type {Position} */ position) => solve(rules, setup, position);
  const findWrongTurn = () => commonWrongTurn(edition, setup, deadEnds, solveFrom).catch(() => null);
  return { edition, setup, solveFrom, findWrongTurn };
}

/** @param {import("./wrong-turn.js").WrongTurn} turn */
export const wrongTurnText = ({ members, before }) =>
  ngettext(
    "%(count)s player went wrong at move %(move)s.",
    "%(count)s players went wrong at move %(move)s.",
    members,
    { move: before.length + 1 },
  );
