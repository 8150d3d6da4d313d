/** The three slots. */

import { find, findAll, setAttributes, setVariables } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { pieceName } from "./words.js";

/** @import {Game} from "./game.js" */

export const slots = findAll("[data-slot]");

/** @param {Game} game */
export function mountTray(game) {
  game.on(({ type }) => {
    if (type === "status" || type === "explored") return;
    if (type === "opened") {
      const longest = Math.max(
        ...Object.values(game.edition.pieces).flatMap(({ height, width }) => [height, width]),
      );
      setVariables(find(".tray"), { longest });
    }
    for (const [index, slot] of slots.entries()) {
      const piece = game.pieceIn(index);
      if (slot.dataset.piece !== piece?.id || type === "opened")
        slot.replaceChildren(piece ? drawPiece(piece) : "");
      const isStuck = piece !== null && !game.hasRoomFor(index);
      const name = piece ? pieceName(piece) : "placed";
      setAttributes(slot, {
        "data-piece": piece?.id,
        "data-stuck": isStuck,
        "data-lifted": game.isDragging && game.held === index,
        "aria-pressed": `${game.held === index}`,
        "aria-disabled": `${!piece || game.run.over}`,
        "aria-label": `Piece ${index + 1}: ${name}${isStuck ? ", fits nowhere" : ""}`,
      });
    }
  });
}
