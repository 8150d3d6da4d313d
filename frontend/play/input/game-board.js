/** Joins a board to the game: what it shows, and placing by tap, click and hover. */

import { centredOn } from "../../board/aim.js";
import { createBoard } from "../../board/board.js";
import { hasGoal } from "../../engine/rules/setup.js";
import { afterPaint } from "../../lib/after-paint.js";
import { setAttributes } from "../../lib/dom.js";
import { loadFile } from "../../lib/load.js";
import { settings } from "../../lib/settings.js";
import { gettext } from "../../lib/text/gettext.js";

/** @import {Spot} from "../../engine/rules/board.js" */
/** @import {Game, GameEvent} from "../game.js" */

/** A move is still answered if the reactions load this soon after it. */
const LATEST_MS = 500;

/** @param {{size: number, boxes?: number}} rules */
const boardName = ({ size, boxes }) =>
  boxes
    ? gettext("Board, %(size)s by %(size)s, in boxes of %(side)s by %(side)s", { size, side: boxes })
    : gettext("Board, %(size)s by %(size)s", { size });

/**
 * @param {Game} game
 * @param {HTMLElement} stage
 * @param {() => Promise<typeof import("../status/reactions.js")>} loadReactions
 */
export function mountBoard(game, stage, loadReactions) {
  const { selection } = game;
  /** @type {((event: GameEvent) => void) | undefined} */
  let react;
  /** @type {{event: GameEvent, at: number} | undefined} The latest, while the reactions are on their way. */
  let unanswered;

  /** A first visit does without them until a piece is held, unless that is to be heard. */
  async function startReacting() {
    const [{ mountReactions }] = await Promise.all([loadReactions(), loadFile("play/status/reactions.css")]);
    react = mountReactions(game, board, stage);
    if (unanswered && performance.now() < unanswered.at + LATEST_MS) react(unanswered.event);
  }

  /** @param {Spot | null} square */
  function aimAt(square) {
    if (!square || !selection.piece || selection.isDragging) return false;
    selection.aim(centredOn(game.edition, selection.piece, square));
    return true;
  }

  /** @param {Spot | null} square */
  function isOnHint(square) {
    const { piece, spot, isHinted } = selection;
    return isHinted && square && spot && piece?.shape[square.row - spot.row]?.[square.col - spot.col] === "#";
  }

  const board = createBoard(stage, {
    edition: game.edition,
    onHover: (square) => selection.isHinted || aimAt(square),
    onTap(square) {
      if (isOnHint(square) || aimAt(square)) selection.place();
      else if (selection.held === null && game.can("place")) game.say(gettext("Pick a piece first."));
    },
  });

  game.on((event) => {
    const { type } = event;
    if (type === "status" || type === "notice") return;
    if (type === "said") return react?.(event);
    const { edition, position, run } = game;
    const { preview, cursor } = selection;
    board.setEdition(edition);
    // While a piece is held the announcer describes its preview, and a square's name would talk over it.
    board.show(position.board, { preview, explored: type === "explored" ? cursor : null });
    setAttributes(board.element, {
      "data-board": true,
      "data-run": game.replica.id,
      "aria-label": boardName(edition.rules),
    });
    if (react) react(event);
    else if (type === "held" || run.started || hasGoal(run) || settings.sound) {
      // A page that has just opened paints first.
      if (!unanswered) type === "opened" ? afterPaint(startReacting) : startReacting();
      unanswered = { event, at: performance.now() };
    }
  });
  return board;
}
