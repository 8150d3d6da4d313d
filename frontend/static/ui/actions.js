/** Everything a player can do, in one table that drives the buttons and the keys. */

import { focusBoard } from "./board.js";
import { confirmFirst } from "./confirm.js";
import { leaveGameView } from "./game-view.js";
import { changeSettings, settings } from "./settings.js";

/** @import {Game} from "./game.js" */

/**
 * @typedef {object} Action
 * @property {(game: Game, isByKey?: boolean) => unknown} run
 * @property {(game: Game) => boolean} [can] Whether its button is enabled.
 * @property {string[]} [keys] A code such as "Digit1" for a physical key, or a printed letter; "Shift+" and
 *   "Mod+" (Ctrl or Cmd) may come first.
 * @property {boolean} [repeats] Whether holding the key down goes on acting.
 */

/** @type {(slot: number) => Action} */
const holding = (slot) => ({
  keys: [`Digit${slot + 1}`, `Numpad${slot + 1}`],
  run: (game) => game.hold(slot) && focusBoard(),
});

/**
 * A drag has no use for the pad, which would flash on and off with every one.
 * @param {Game} game
 */
const canSteer = (game) => game.spot !== null && !game.isDragging;

/** @type {(down: number, right: number, keys: string[]) => Action} */
const stepping = (down, right, keys) => ({
  keys,
  repeats: true,
  can: canSteer,
  run: (game) => game.step(down, right),
});

/** @type {(direction: 1 | -1, key: string) => Action} */
const jumping = (direction, key) => ({
  keys: [key],
  repeats: true,
  run(game) {
    game.jump(direction);
    focusBoard();
  },
});

/** @param {Game} game */
const isUnderWay = ({ run }) => run.line.length > 0 && !run.over;

/** @type {Record<string, Action>} */
export const ACTIONS = {
  first: holding(0),
  second: holding(1),
  third: holding(2),
  up: stepping(-1, 0, ["ArrowUp", "KeyW"]),
  left: stepping(0, -1, ["ArrowLeft", "KeyA"]),
  down: stepping(1, 0, ["ArrowDown", "KeyS"]),
  right: stepping(0, 1, ["ArrowRight", "KeyD"]),
  next: jumping(1, "f"),
  previous: jumping(-1, "Shift+f"),
  place: {
    keys: ["Enter", "Space"],
    can: (game) => canSteer(game) && Boolean(game.preview?.isLegal),
    run: (game) => game.place(),
  },
  undo: {
    keys: ["u", "Mod+z"],
    repeats: true,
    can: (game) => game.can("undo"),
    run: (game) => game.command("undo"),
  },
  redo: {
    keys: ["y", "Mod+Shift+z"],
    repeats: true,
    can: (game) => game.can("redo"),
    run: (game) => game.command("redo"),
  },
  hint: {
    keys: ["h"],
    can: (game) => game.can("hint"),
    run(game) {
      const { position } = game;
      if (!game.can("hint")) return;
      import("./hint.js")
        .then(({ showHint }) => showHint(game, position))
        .catch(() => game.emit({ type: "said", text: "The coach could not be loaded." }));
    },
  },
  pause: { keys: ["p"], can: (game) => !game.run.over || game.isPaused, run: (game) => game.togglePause() },
  new: { keys: ["n"], run: (game) => confirmFirst(game, isUnderWay(game), "new", () => game.newGame()) },
  restart: {
    keys: ["r"],
    can: (game) => game.run.line.length > 0 && !game.run.race,
    // A restart cannot be undone and R is next to F, so the key asks even at an ending.
    run: (game, isByKey) =>
      ACTIONS.restart.can?.(game) &&
      confirmFirst(game, isByKey || isUnderWay(game), "restart", () => game.restart()),
  },
  sound: { run: () => changeSettings({ sound: !settings.sound }) },
  back: {
    run() {
      leaveGameView();
      focusBoard();
    },
  },
  escape: { keys: ["Escape"], run: (game) => (game.held === null ? leaveGameView() : game.release()) },
};
