/** Joins a board to the game: what it shows, and placing by tap, click and hover. */

import { centredOn } from "../../board/aim.js";
import { createBoard } from "../../board/board.js";
import { afterPaint } from "../../lib/after-paint.js";
import { setAttributes } from "../../lib/dom.js";
import { loadFile } from "../../lib/load.js";
import { gettext } from "../../lib/text/gettext.js";
import { isScored } from "../../lib/text/words.js";

/** @import {Flourishes} from "../../board/effects.js" */
/** @import {Spot} from "../../engine/rules/board.js" */
/** @import {Game} from "../game.js" */

const STOPS_ANIMATION = ["opened", "undone", "restarted", "replaced", "paused"];

/**
 * @param {Game} game
 * @param {HTMLElement} stage
 * @param {() => Promise<{flourishes: Flourishes}>} loadReactions
 */
export function mountBoard(game, stage, loadReactions) {
  const { selection } = game;
  /** @type {Flourishes | Promise<Flourishes> | undefined} */
  let flourishes;

  /** A first visit does without them until a piece is held. */
  function loadFlourishes() {
    flourishes ??= Promise.all([loadReactions(), loadFile("board/flourishes.css")]).then(
      ([reactions]) => (flourishes = reactions.flourishes),
    );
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
    if (type === "status" || type === "said" || type === "notice") return;
    const { edition, position, run } = game;
    const { preview, cursor } = selection;
    board.setEdition(edition);
    // While a piece is held the announcer describes its preview, and a square's name would talk over it.
    board.show(position.board, { preview, explored: type === "explored" ? cursor : null });
    setAttributes(board.element, {
      "data-board": true,
      "data-run": game.replica.id,
      "aria-label": gettext("Board, %(size)s by %(size)s", { size: edition.size }),
    });
    if (!flourishes && (type === "held" || run.started || run.setup)) afterPaint(loadFlourishes);
    if (type === "placed")
      board.animate(event.outcome, { moment: event.moment, showsPoints: isScored(run), flourishes });
    else if (STOPS_ANIMATION.includes(type)) board.stopAnimating();
  });
  return board;
}
