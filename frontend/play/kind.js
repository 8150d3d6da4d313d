/** Solo play, and what the other kinds of run build on. types.d.ts says what a kind is. */

import { loadFile, loadModule } from "../lib/load.js";
import { gettext, pgettext } from "../lib/text/gettext.js";
import { gameTitle, MODE_NAMES } from "../lib/text/words.js";

/** @import {Extras} from "../sync/types.js" */
/** @import {Game} from "./game.js" */
/** @import {Kind} from "./types.js" */

/** @type {ReturnType<typeof import("./input/hint.js").mountHints> | undefined} */
let showHint;

/** @type {Kind} */
export const SOLO = {
  claims: () => true,
  restart: (game) => game.dealAgain(),
  newGame: (game) => game.openNew(game.run.mode),
  hint({ game, board }) {
    const { position } = game;
    let isGivenUp = false;
    const giveUp = () => {
      isGivenUp = true;
      game.say(gettext("The coach could not be loaded."));
    };
    Promise.all([loadModule(() => import("./input/hint.js"), giveUp), loadFile("board/outlines.css", giveUp)])
      .then(([{ mountHints }]) => {
        showHint ??= mountHints(game, board);
        // A hint counts as help, so none comes long after it was asked for.
        return isGivenUp ? undefined : showHint(position);
      })
      .catch(giveUp);
  },
  question({ run }, action, isByKey) {
    const isUnderWay = run.line.length > 0 && !run.over;
    // R is next to F, so the key asks even at an ending.
    if (action === "restart" && (isUnderWay || isByKey)) {
      const kept = gettext(
        "You start with the same pieces on an empty board, as practice. This game stays in History.",
      );
      return [gettext("Restart this game?"), kept, gettext("Restart")];
    }
    const kept = gettext("This game stays in History, where you can pick it up again.");
    return action === "new" && isUnderWay && [gettext("Start a new game?"), kept, gettext("New game")];
  },
  ending: () => ({}),
  // A streak or a calm spell is over by the ending, but a score must still stand.
  isWon: ({ run, best, holdsBest }) =>
    holdsBest && (run.mode === "zen" || run.mode === "hunt" || run.position.score === best),
  title: ({ replica, run: { mode } }) =>
    gameTitle(replica) + (mode === "standard" ? "" : ` · ${MODE_NAMES[mode]}`),
  keepsScore: true,
  words: { opened: gettext("New game."), emptySlot: pgettext("place in the tray", "placed") },
};

/** @type {(name: string) => Kind["title"]} The edition's name, and then this one. */
export const titled =
  (name) =>
  ({ replica }) =>
    `${gameTitle(replica)} · ${name}`;

/**
 * A run whose mode the player did not choose, so that the next game does not keep it.
 * @type {Kind}
 */
export const SET_GAME = { ...SOLO, newGame: (game) => game.openNew("standard") };

/**
 * Mounts a lazy module once it and its styles have come, if the run is still on show.
 * @param {Game} game
 * @param {Extras} extras
 * @param {[Promise<{mount: (game: Game, extras: Extras) => unknown}>, ...Promise<unknown>[]]} loadings
 */
export async function mountLate(game, extras, ...loadings) {
  const [{ mount }] = await Promise.all(loadings);
  if (extras.run === game.replica.id) mount(game, extras);
}
