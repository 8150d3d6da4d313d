/** The player's board: what it shows, and placing by tap, click and hover. */

import { centredOn } from "./aim.js";
import { closest, find, setAttributes } from "./dom.js";
import { Grid } from "./grid.js";

/** @import {Game} from "./game.js" */

export const grid = new Grid(find("#board"));

/** Moves the focus off whichever button has it, so that Enter places. */
export function focusBoard() {
  // Focusing lays the page out, even if nothing changes.
  if (document.activeElement !== grid.element) grid.element.focus({ preventScroll: true });
}

/** @param {Game} game */
export function mountBoard(game) {
  const { element } = grid;
  /** @type {HTMLElement | undefined} */
  let explored;

  game.on(({ type }) => {
    if (type === "status" || type === "said" || type === "notice") return;
    const { edition, position, cursor, client } = game;
    grid.draw(edition, position.board, game.preview);
    explored?.classList.remove("explored");
    explored = grid.squares[cursor.row * edition.size + cursor.col];
    if (type === "explored") explored.classList.add("explored");
    setAttributes(element, {
      "data-board": true,
      "data-run": client.replica.id,
      "aria-label": `Board, ${edition.size} by ${edition.size}`,
      // While a piece is held the announcer describes its preview, and a square's name would talk over it.
      "aria-activedescendant": type === "explored" && explored.id,
    });
  });

  /** @param {Event} event */
  function aimAt(event) {
    const square = closest(event, ".square")?.dataset;
    if (!square || !game.piece || game.isDragging) return false;
    game.aim(centredOn(game.edition, game.piece, { row: Number(square.row), col: Number(square.col) }));
    return true;
  }

  element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && aimAt(event));
  element.addEventListener("click", (event) => {
    if (aimAt(event)) game.place();
    else if (game.held === null && game.can("place"))
      game.emit({ type: "said", text: "Pick a piece first." });
  });
}
