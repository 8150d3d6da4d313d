/** Puzzles: any run on a setup. Their screen loads with the first one, or when an ending may offer one. */

import { hasGoal } from "../../engine/rules/setup.js";
import { loadModule } from "../../lib/load.js";
import { gettext, pgettext } from "../../lib/text/gettext.js";
import { SOLO } from "../../play/kind.js";

/** @type {Awaited<ReturnType<typeof import("./screen.js").mountPuzzles>> | undefined} */
let screen;
let isAsked = false;

/** @param {import("../../play/types.js").Page} page */
async function loadScreen(page) {
  if (isAsked) return;
  isAsked = true;
  const { game } = page;
  const wasPlayed = game.run.line.length > 0;
  const sayMissing = () => hasGoal(game.run) && game.say(gettext("The puzzle’s goal could not be loaded."));
  const { mountPuzzles } = await loadModule(() => import("./screen.js"), sayMissing);
  screen = await mountPuzzles(page);
  screen.begin(wasPlayed);
}

/** @type {import("../../play/types.js").Feature} */
export const puzzles = {
  open: (boot) =>
    (boot.puzzle || boot.journey) &&
    loadModule(() => import("./opening.js")).then(({ puzzleToOpen }) => puzzleToOpen(boot)),
  start: ({ game }, { puzzle }) => puzzle && game.note({ puzzle: { ...game.notes.puzzle, ...puzzle } }),
  loadWayOut: (page) =>
    loadModule(() => import("./way-out.js")).then(({ offerWayOut }) => ({
      prepare: () => loadScreen(page),
      offer: (position) => offerWayOut(page.game, position),
    })),
  kind: {
    claims: ({ run }) => hasGoal(run),
    mount: loadScreen,
    // A puzzle's tries are one run, whose log then shows which was the first.
    restart: (game) => game.startOver(),
    newGame: (game) => screen?.leaveForNewGame() || SOLO.newGame(game),
    hint: () => screen?.hint(),
    // A puzzle is a few moves long, and waits where it was left.
    question: () => false,
    ending: null,
    isWon: ({ run }) => run.outcome === "solved",
    title: (game) => screen?.title() ?? SOLO.title(game),
    guidance: () => screen?.guidance() ?? "",
    keepsScore: false,
    hasOwnAddress: true,
    // A puzzle's last hand may be short.
    words: { opened: gettext("New puzzle."), emptySlot: pgettext("place in the tray", "empty") },
  },
};
