/** Shared links: challenges, and the count of those who watch a run. */

import { loadFile, loadModule } from "../../lib/load.js";
import { keeping } from "../../play/kept-extras.js";
import { mountLate, SET_GAME } from "../../play/kind.js";

export const loadChallenge = () => loadModule(() => import("./challenge.js"));

/** @type {import("../../play/types.js").Feature} */
export const share = {
  start({ game }, { extras }) {
    /** @param {string} run */
    const showWatchers = (run) =>
      mountLate(
        game,
        { run },
        loadModule(() => import("./watchers.js")),
        loadFile("features/share/watchers.css"),
      );
    if (extras?.isWatched) showWatchers(extras.run);
    addEventListener("htmx:afterSwap", () => {
      const run = document.querySelector("[data-watched-run]")?.getAttribute("data-watched-run");
      if (run) showWatchers(run);
    });
    const take = extras?.take;
    if (!take) return;
    game.note({ challenge: location.pathname });
    loadChallenge().then(({ takeChallenge }) => takeChallenge(game, take));
  },
  age: ({ take: _sent, ...lasting }) => lasting,
  offline: { challenge: () => loadModule(() => import("./offline.js")) },
  kind: {
    ...SET_GAME,
    claims: ({ extras }) => extras?.target !== undefined,
    mount: ({ game }, extras) => extras && mountLate(game, extras, loadChallenge()),
    restart: (game) => game.dealAgain(keeping(game.extras)),
  },
};
