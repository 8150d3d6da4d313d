/** Shows a new player the first drag: a hand carries a piece from the tray to a place where it fits. */

import { create, find } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { centreOf, showDrag, wayFrom } from "../drag-picture.js";

/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Board} from "../../board/board.js" */
/** @import {Game} from "../game.js" */

/**
 * @param {Game} game
 * @param {Board} board
 * @param {HTMLElement[]} slots
 * @param {Placement} [placement] The move to show, where not any will do.
 */
export function mountFirstDrag(game, board, slots, placement) {
  if (!game.isNewcomer || !game.can("place")) return;
  // The piece with the shortest way crosses no other. On an empty board, every piece fits.
  const ways = slots.map((element) => Math.hypot(...wayFrom(centreOf(board.element), element)));
  const slot = placement?.[0] ?? ways.indexOf(Math.min(...ways));
  const piece = game.pieceIn(slot);
  const spot = placement ? { row: placement[1], col: placement[2] } : game.selection.restingSpot(slot);
  if (!piece || !spot) return;

  const hide = showDrag(slots[slot], piece, board.element, game.edition.size, spot);
  for (const type of ["pointerdown", "keydown", "click"])
    addEventListener(type, hide, { capture: true, once: true });

  // These stay until the first move, since it takes a key or a touch to reach them.
  const words = gettext("To play, choose one of your three pieces, then a square on the board.");
  const lesson = create("p", "unseen", words);
  find(".game .stage").before(lesson);

  game.on(({ type }) => {
    if (!lesson.isConnected) return;
    if (!game.isNewcomer) lesson.remove();
    if (!lesson.isConnected || !["status", "said", "notice"].includes(type)) hide();
  });
}
