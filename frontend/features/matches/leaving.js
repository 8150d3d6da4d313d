/** A match that is left counts as lost, so the player is told before it does. game/matches/results.py has the rule. */

import { gettext } from "../../lib/text/gettext.js";

/** @import {Kind} from "../../play/types.js" */
/** @import {Replica} from "../../sync/replica.js" */
/** @import {RunStore} from "../../sync/run-store.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {Replica} replica */
const isAtStake = ({ summary, run }) =>
  summary.match?.rival?.kind === "computer" && !summary.practice && run.started && !run.over;

/** @type {Kind["question"]} */
export function questionBefore({ replica, run }, action) {
  if (action !== "new" || !run.started || run.over) return false;
  const cost = isAtStake(replica)
    ? gettext(
        "It stays in History. After a day, or if you start another match, it counts as lost until you finish it.",
      )
    : gettext("This game stays in History, where you can pick it up again.");
  return [gettext("Leave this match?"), cost, gettext("New game")];
}

/**
 * The match on this device that the first move of this one would give up.
 * @param {RunStore} store
 * @param {Replica} replica
 */
export function matchGivenUpBy(store, { summary, run }) {
  if (run.started || summary.practice) return undefined;
  const latest = store
    .list({ kind: "match" })
    .map((held) => (held.summary.practice ? null : store.load(held.summary.run)))
    .find((other) => other?.run.started);
  return latest && isAtStake(latest) && Date.now() < latest.touched + DAY_MS ? latest : undefined;
}
