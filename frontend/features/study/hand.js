/** The chosen pieces, and the picker, which shows all of an edition's at once so that each takes one tap. */

import { drawPiece } from "../../board/pieces.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { chosenPieces, mostPieces, withoutPiece, withPiece } from "../../engine/study/study.js";
import { closest, create, find, findAll, setAttributes, setText, setVariables } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { gettext } from "../../lib/text/gettext.js";
import { pieceName } from "../../lib/text/words.js";

/** @import {Edition, Piece} from "../../engine/rules/edition.js" */
/** @import {Editor} from "./page.js" */

/** @type {(button: HTMLElement, piece: Piece) => void} */
function drawIn(button, piece) {
  button.replaceChildren(drawPiece(piece));
  setVariables(button, { span: Math.max(piece.width, piece.height, 3.6) });
}

/**
 * The button that an arrow key leads to, as they lie on the screen.
 * @type {(buttons: HTMLElement[], from: HTMLElement, key: string) => HTMLElement | undefined}
 */
function neighbourOf(buttons, from, key) {
  const across = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const at = buttons.indexOf(from);
  const last = buttons.length - 1;
  const to = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - across,
    ArrowDown: at + across,
    Home: 0,
    End: last,
  }[key];
  return to === undefined ? undefined : (buttons[to] ?? from);
}

/** @param {Editor} editor */
export function mountHand(editor) {
  const [row, picker, choices] = [find(".study-hand"), find(".study-picker"), find(".study-pieces")];
  const done = find("[data-done]", picker);
  /** @type {Edition | undefined} */
  let listed;
  let shown = "";

  const isFull = () => chosenPieces(editor.study()).length >= mostPieces(editor.study());
  const isEmpty = () => chosenPieces(editor.study()).length === 0;
  const focusPicker = () => find("[tabindex='0']", choices).focus({ preventScroll: true });

  /** @param {HTMLElement} chosen The picker is one stop for the Tab key. */
  function makeTabStop(chosen) {
    for (const button of findAll("button", choices)) button.tabIndex = button === chosen ? 0 : -1;
  }

  function close() {
    if (picker.contains(document.activeElement))
      findAll("button", row).at(-1)?.focus({ preventScroll: true });
    if (picker.hidden) return;
    picker.hidden = true;
    find(".study .stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {Edition} edition */
  function listPieces(edition) {
    listed = edition;
    const buttons = edition.rules.pieces.map(({ id }) => {
      const piece = edition.pieces[id];
      const named = {
        type: "button",
        "data-choice": id,
        "aria-label": pieceName(piece),
        "data-repeats": true,
      };
      const button = create("button", "", "", named);
      drawIn(button, piece);
      return button;
    });
    choices.replaceChildren(...buttons);
    makeTabStop(buttons[0]);
  }

  function draw() {
    const { edition, revision, pieces, goal } = editor.study();
    if (shown === `${revision} ${Boolean(goal)} ${pieces}`) return;
    shown = `${revision} ${Boolean(goal)} ${pieces}`;
    if (listed !== edition) listPieces(edition);
    const count = goal ? pieces.length + Number(!isFull()) : HAND_SIZE;
    // The buttons are kept, and so is the focus.
    for (const spare of findAll("button", row).slice(count)) spare.remove();
    for (let slot = 0; slot < count; slot++) {
      const button =
        findAll("button", row)[slot] ?? row.appendChild(create("button", "", "", { type: "button" }));
      const piece = edition.pieces[pieces[slot] ?? ""];
      if (piece) drawIn(button, piece);
      else button.replaceChildren(createIcon("plus"));
      setAttributes(button, {
        "data-piece": piece?.id,
        "aria-label": piece
          ? // Translators: A button. A piece’s name never inflects.
            gettext("Take out: %(piece)s", { piece: pieceName(piece) })
          : gettext("Add a piece"),
      });
    }
    setAttributes(find(".study"), { "data-puzzle": Boolean(goal) });
    setText(
      find("p", picker),
      goal
        ? gettext("Choose the pieces in order. They come three at a time.")
        : gettext("Paint the board, and choose up to three pieces."),
    );
    done.hidden = isEmpty();
    if (isFull()) close();
  }

  row.onclick = (event) => {
    const button = closest(event, "button");
    if (!button) return;
    if (button.dataset.piece)
      editor.edit(withoutPiece(editor.study(), findAll("button", row).indexOf(button)));
    picker.hidden = false;
    focusPicker();
  };
  choices.onclick = (event) => {
    const button = closest(event, "button");
    if (!button) return;
    makeTabStop(button);
    editor.edit(withPiece(editor.study(), button.dataset.choice ?? ""));
  };
  picker.onkeydown = (event) => {
    if (event.key === "Escape" && !isEmpty()) return close();
    const from = closest(event, "[data-choice]");
    const next = from && !event.altKey && neighbourOf(findAll("button", choices), from, event.key);
    if (!next) return;
    event.preventDefault();
    makeTabStop(next);
    next.focus();
  };
  done.onclick = close;

  return {
    draw,
    focus: focusPicker,
    openIfEmpty() {
      if (isEmpty()) picker.hidden = false;
    },
    /** @param {boolean} mayOpen */
    reset(mayOpen) {
      if (mayOpen && isEmpty()) picker.hidden = false;
      else close();
    },
  };
}
