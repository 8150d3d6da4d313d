/** A challenge between two members. Whoever goes first has no rival yet, so their ending follows the other's game. */

import { create } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";
import { isolate } from "../../lib/text/formats.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { forThisRun } from "../../play/additions.js";
import { keeping } from "../../play/kept-extras.js";
import { challengeDetail, resultNow } from "./challenge-result.js";
import { postFromEnding } from "./post.js";

/** @import {DuelState} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @param {Game} game
 * @param {DuelState} given
 * @returns {import("./challenge.js").Challenge}
 */
export function joinDuel(game, given) {
  const { replica } = game;
  let [duel, isFollowing] = [given, false];
  const group = create("a", "button", gettext("Back to the group"), { href: duel.group });
  const rematch = create("button", "", pgettext("challenge", "Rematch"));
  rematch.onclick = async () => {
    const address = await postFromEnding(game, rematch, duel.rematch);
    if (address) location.assign(address);
  };

  /** @param {DuelState} newer */
  function take(newer) {
    if (game.replica !== replica) return;
    // The server may not have the last move yet.
    duel = { ...newer, own: newer.own ?? duel.own };
    game.note(keeping({ ...game.extras, duel }));
    game.refresh();
  }

  async function follow() {
    if (isFollowing || game.replica !== replica || !game.run.over) return;
    isFollowing = true;
    duel = { ...duel, own: duel.own ?? resultNow(game) };
    game.note(keeping({ ...game.extras, duel }));
    if (duel.theirs) return;
    const { followFeed } = await loadModule(() => import("../feeds/index.js"));
    const root = document.body.appendChild(forThisRun(game, create("div", "", "", { hidden: true })));
    const isGone = await followFeed(duel.feed, root, ({ data }) => take(data), "");
    if (isGone) take({ ...duel, isOff: true, rematch: "" });
  }

  game.on(follow);
  follow();
  return {
    name: duel.rival,
    theirMoves: () => duel.theirs?.moves,
    parts(lead) {
      const detail = challengeDetail(lead ?? Number.NaN, resultNow(game), duel.own, duel.theirs ?? {});
      if (lead !== undefined) return { ...(detail && { detail }), primary: duel.rematch ? rematch : group };
      // Translators: The other player said no or left the group, so nobody wins.
      if (duel.isOff) return { headline: gettext("Challenge called off") };
      return {
        headline: gettext("Waiting for %(name)s", { name: isolate(duel.rival) }),
        detail: detail || gettext("You will see who won here and on Friends."),
        primary: group,
      };
    },
  };
}
