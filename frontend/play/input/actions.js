/** Everything a player can do, in one table that drives the buttons and the keys. */

import { afterPaint } from "../../lib/after-paint.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { SITE_PATH } from "../../lib/site.js";
import { hasOtherRules } from "../../lib/text/words.js";
import { leaveGameView } from "../game-view.js";
import { confirmFirst, loadQuestion } from "./confirm.js";

/** @import {Page} from "../types.js" */

/**
 * @typedef {object} Action
 * @property {(isByKey?: boolean) => unknown} run
 * @property {() => boolean} [can] Whether its button is enabled.
 * @property {string[]} [keys] A code such as "Digit1" for a physical key, or a printed letter; "Shift+" and
 *   "Mod+" (Ctrl or Cmd) may come first.
 * @property {boolean} [repeats] Whether holding the key down goes on acting.
 */

/**
 * @param {Page} page
 * @returns {Record<string, Action>}
 */
export function createActions(page) {
  const { game, board } = page;
  const { selection } = game;
  let hasQuestion = false;
  game.on(({ type }) => {
    if (hasQuestion || !(type === "held" || game.run.started)) return;
    hasQuestion = true;
    afterPaint(loadQuestion);
  });
  /** @type {(slot: number) => Action} */
  const holding = (slot) => ({
    keys: [`Digit${slot + 1}`, `Numpad${slot + 1}`],
    run: () => selection.hold(slot) && board.focus(),
  });

  /** A drag has no use for the pad, which would flash on and off with every one. */
  const canSteer = () => selection.spot !== null && !selection.isDragging;

  /** @type {(down: number, right: number, keys: string[]) => Action} */
  const stepping = (down, right, keys) => ({
    keys,
    repeats: true,
    can: canSteer,
    run: () => selection.step(down, right),
  });

  /** @type {(direction: 1 | -1, key: string) => Action} */
  const jumping = (direction, key) => ({
    keys: [key],
    repeats: true,
    run() {
      selection.jump(direction);
      board.focus();
    },
  });

  function newGame() {
    const { replica } = game;
    if (!hasOtherRules(replica)) return game.kind.newGame(game);
    // Only the server, or the offline copy, has this site's own rules.
    location.assign(`${SITE_PATH}play/${replica.edition.id}/?mode=${game.run.mode}#new`);
  }

  const canRestart = () => game.run.line.length > 0 && game.replica.summary.allows.restart;

  return {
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
      can: () => canSteer() && Boolean(selection.preview?.isLegal),
      run: () => selection.place(),
    },
    undo: {
      keys: ["u", "Mod+z"],
      repeats: true,
      can: () => game.can("undo"),
      run: () => game.can("undo") && confirmFirst(game, "undo", () => game.command("undo")),
    },
    redo: {
      keys: ["y", "Mod+Shift+z"],
      repeats: true,
      can: () => game.can("redo"),
      run: () => game.command("redo"),
    },
    hint: {
      keys: ["h"],
      can: () => game.can("hint"),
      run: () => game.can("hint") && confirmFirst(game, "hint", () => game.kind.hint?.(page)),
    },
    pause: { keys: ["p"], can: () => !game.run.over || game.isPaused, run: () => game.togglePause() },
    new: { keys: ["n"], run: () => confirmFirst(game, "new", newGame) },
    restart: {
      keys: ["r"],
      can: canRestart,
      run: (isByKey) => canRestart() && confirmFirst(game, "restart", () => game.kind.restart(game), isByKey),
    },
    sound: { run: () => changeSettings({ sound: !settings.sound }) },
    back: {
      run() {
        leaveGameView();
        board.focus();
      },
    },
    escape: {
      keys: ["Escape"],
      run: () => (selection.held === null ? leaveGameView() : selection.release()),
    },
  };
}
