/** The three slots. */

import { drawPiece } from "../../board/pieces.js";
import { afterPaint } from "../../lib/after-paint.js";
import { EASE_OUT, findAll, setAttributes, setVariables, wantsMotion } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { pieceName } from "../../lib/text/words.js";

/** @import {Game} from "../game.js" */

/** @param {HTMLElement[]} slots */
function slideHandIn(slots) {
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

/**
 * @param {Game} game
 * @param {HTMLElement} tray
 * @returns {HTMLElement[]} The slots.
 */
export function mountTray(game, tray) {
  const slots = findAll("[data-slot]", tray);

  function drawPieces() {
    for (const [index, slot] of slots.entries()) {
      const piece = game.pieceIn(index);
      if (piece && !slot.firstChild) slot.append(drawPiece(piece));
    }
  }

  function deal() {
    drawPieces();
    slideHandIn(slots);
  }

  game.on((event) => {
    const { type } = event;
    if (type === "status" || type === "explored") return;
    const isDealt =
      type === "placed"
        ? event.outcome.dealt.length > 0
        : type === "restarted" || (type === "opened" && !game.run.started);
    if (type === "opened") setVariables(tray, { size: game.edition.size });
    for (const [index, slot] of slots.entries()) {
      const piece = game.pieceIn(index);
      if (slot.dataset.piece !== piece?.id || type === "opened" || isDealt) slot.replaceChildren();
      const isStuck = piece !== null && !game.hasRoomFor(index);
      const values = { number: index + 1, name: piece ? pieceName(piece) : game.kind.words.emptySlot };
      setAttributes(slot, {
        "data-piece": piece?.id,
        "data-stuck": isStuck,
        "data-lifted": game.selection.isDragging && game.selection.held === index,
        "aria-pressed": `${game.selection.held === index}`,
        "aria-disabled": `${!piece || game.run.over}`,
        "aria-label": isStuck
          ? gettext("Piece %(number)s: %(name)s, fits nowhere", values)
          : gettext("Piece %(number)s: %(name)s", values),
      });
    }
    if (!isDealt || !wantsMotion() || document.hidden) drawPieces();
    // The hand fades in from nothing, so it can wait until the move and its clear have each had a frame.
    else if (type === "placed") afterPaint(() => afterPaint(deal));
    else deal();
  });
  return slots;
}
