/** The buttons and the pause cover. */

import { hasGoal } from "../../engine/rules/setup.js";
import { afterPaint } from "../../lib/after-paint.js";
import { closest, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { onSettingsChange, settings } from "../../lib/settings.js";
import { gettext } from "../../lib/text/gettext.js";
import { mountMenu } from "./menu.js";

/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../game.js" */
/** @import {Action} from "./actions.js" */

/** @param {string[]} selectors Where not all fit, the last wins. */
const bringIntoView = (...selectors) =>
  afterPaint(() => {
    for (const selector of selectors) find(selector).scrollIntoView({ block: "nearest" });
  });

/** @param {Element | null} element */
const isShown = (element) =>
  element?.getClientRects().length && getComputedStyle(element).visibility === "visible";

/**
 * @param {Game} game
 * @param {Board} board
 * @param {Record<string, Action>} actions
 */
export function mountControls(game, board, actions) {
  const root = find(".game");
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll("[data-action]", root);
  const pause = find(".menu [data-action=pause]");
  const first = game.replica;

  function draw() {
    const { isPaused, run } = game;
    const focused = document.activeElement;
    const held = actions.left.can?.() && (game.selection.isHinted ? "hinted" : "tapped");
    const isRearranged = (root.dataset.held ?? false) !== held;
    const wasOver = root.hasAttribute("data-over") || Boolean(root.dataset.outcome);
    setAttributes(root, {
      "data-over": run.over && Boolean(game.kind.ending),
      "data-setup": hasGoal(run),
      "data-outcome": run.outcome,
      "data-paused": isPaused,
      "data-mode": run.mode,
      "data-held": held,
    });
    for (const button of buttons) button.disabled = actions[button.dataset.action ?? ""].can?.() === false;
    setAttributes(find("[data-action=sound]"), { "aria-pressed": `${settings.sound}` });
    // Translators: A verb, on a small button.
    setText(find("span", pause), isPaused ? gettext("Resume") : gettext("Pause"));
    // A button that has just been disabled or hidden would strand the keyboard.
    const isInControls = focused?.closest(".controls, .bar, .ending");
    const isHidden = isInControls && (wasOver !== run.over || (isRearranged && !isShown(focused)));
    const isStranded = focused?.matches(":disabled") || isHidden;
    if (isStranded) board.focus();
  }

  root.addEventListener("click", (event) => {
    const action = closest(event, "[data-action]")?.dataset.action;
    if (action) actions[action].run();
  });
  // The board takes the focus after every drag, and only someone on the keys needs its ring.
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => setAttributes(root, { "data-pointing": type === "pointerdown" }), true);
  game.on(({ type }) => {
    const wasOnCover = type === "paused" && document.activeElement?.closest(".cover, .stage, .tray");
    draw();
    // Where the game is taller than the screen, an ending could go unseen, and so could the next run's board.
    if ((type === "placed" || type === "opened") && game.run.over) bringIntoView(".ending");
    else if (type === "opened" && game.replica !== first) bringIntoView(".stats", ".game .stage");
    if (wasOnCover && game.isPaused) find(".cover button").focus({ preventScroll: true });
    else if (wasOnCover) board.focus();
  });
  onSettingsChange(draw);
  mountMenu(game);
}
