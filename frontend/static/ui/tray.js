/** The three slots. */

import { afterPaint } from "./after-paint.js";
import { EASE_OUT, find, findAll, setAttributes, setVariables, wantsMotion } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { pieceName } from "./words.js";

/** @import {Game} from "./game.js" */

export const slots = findAll("[data-slot]");

function slideHandIn() {
  for (const [index, slot] of slots.entries()) {
    const keyframes = { transform: ["translateX(2em) scale(.6)", "none"], opacity: [0, 1] };
    slot.firstElementChild?.animate(keyframes, {
      duration: 260,
      delay: index * 50,
      easing: EASE_OUT,
      fill: "backwards",
    });
  }
}

/** @param {Game} game */
export function mountTray(game) {
  function drawPieces() {
    for (const [index, slot] of slots.entries()) {
      const piece = game.pieceIn(index);
      if (piece && !slot.firstChild) slot.append(drawPiece(piece));
    }
  }

  function deal() {
    drawPieces();
    slideHandIn();
  }

  game.on((event) => {
    const { type } = event;
    if (type === "status" || type === "explored") return;
    const isDealt =
      type === "placed"
        ? event.outcome.dealt.length > 0
        : type === "restarted" || (type === "opened" && !game.run.started);
    if (type === "opened") {
      const longest = Math.max(
        ...Object.values(game.edition.pieces).flatMap(({ height, width }) => [height, width]),
      );
      setVariables(find(".tray"), { longest });
    }
    for (const [index, slot] of slots.entries()) {
      const piece = game.pieceIn(index);
      if (slot.dataset.piece !== piece?.id || type === "opened" || isDealt) slot.replaceChildren();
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
    if (!isDealt || !wantsMotion() || document.hidden) drawPieces();
    // The hand fades in from nothing, so it can wait until the move and its clear have each had a frame.
    else if (type === "placed") afterPaint(() => afterPaint(deal));
    else deal();
  });
}
