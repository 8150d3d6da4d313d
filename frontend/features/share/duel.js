/** A challenge between two members on the game page. Its ending follows the other's game, and offers a rematch. */

import { isAssisted } from "../../engine/rules/run.js";
import { create, find, setText } from "../../lib/dom.js";
import { loadFile, loadModule } from "../../lib/load.js";
import { isolate } from "../../lib/text/formats.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { addFigure, forThisRun } from "../../play/additions.js";
import { keeping } from "../../play/kept-extras.js";
import { duelWords } from "./duel-result.js";
import { postFromEnding } from "./post.js";

/** @import {DuelState} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/**
 * @param {Game} game
 * @param {DuelState} given
 */
export function mountDuel(game, given) {
  const { replica } = game;
  let [duel, isFollowing] = [given, false];
  const more = create("p");
  const group = create("a", "button", gettext("Back to the group"), { href: duel.group });
  const rematch = create("button", "", pgettext("challenge", "Rematch"));
  rematch.onclick = async () => {
    const address = await postFromEnding(game, rematch, duel.rematch);
    if (address) location.assign(address);
  };

  const resultNow = () => ({
    score: game.position.score,
    isPractice: game.run.practice,
    isAssisted: isAssisted(game.run),
  });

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
    duel = { ...duel, own: duel.own ?? resultNow() };
    game.note(keeping({ ...game.extras, duel }));
    if (duel.theirs) return;
    const { followFeed } = await loadModule(() => import("../feeds/index.js"));
    const root = document.body.appendChild(forThisRun(game, create("div", "", "", { hidden: true })));
    const isGone = await followFeed(duel.feed, root, ({ data }) => take(data), "");
    if (isGone) take({ ...duel, isOff: true, rematch: "" });
  }

  loadFile("features/share/challenge.css");
  // Translators: A noun, over the name of the other player.
  find("dd", addFigure(game, "rival", gettext("Challenge"))).append(create("bdi", "", duel.rival));
  if (!game.run.started && !duel.own && !duel.isOff)
    game.say(gettext("You against %(name)s, same pieces.", { name: isolate(duel.rival) }));
  game.on(follow);
  follow();
  game.supplyEnding(() => {
    const { story, ...words } = duelWords(duel, resultNow());
    setText(more, story);
    if (duel.theirs && duel.rematch) return { ...words, more, primary: rematch };
    return { ...words, more, primary: duel.isOff ? undefined : group };
  });
}
