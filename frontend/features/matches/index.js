/** Matches: the same pieces as a rival, who moves each time the player does. */

import { loadFile, loadModule } from "../../lib/load.js";
import { gettext } from "../../lib/text/gettext.js";
import { SET_GAME, titled } from "../../play/kind.js";

/** @type {import("../../play/types.js").Kind} Its `question` and `isWon` come with its screen. */
const kind = {
  ...SET_GAME,
  claims: ({ replica }) => Boolean(replica.summary.match),
  async mount({ game }, extras) {
    const { replica } = game;
    const [{ mount, POLICY }] = await Promise.all([
      loadModule(() => import("./game-page.js")),
      loadFile("features/matches/match.css"),
    ]);
    Object.assign(kind, POLICY);
    if (game.replica === replica) mount(game, extras);
  },
  hint: null,
  // Translators: A noun: a game against one rival, shown after the name of its edition.
  title: titled(gettext("Match")),
};

/** @type {import("../../play/types.js").Feature} */
export const matches = {
  kind,
  open: (boot) =>
    location.pathname.endsWith("/match/")
      ? loadModule(() => import("./opening.js")).then(({ matchToOpen }) => matchToOpen(boot))
      : undefined,
};
