/** A set puzzle for a whole room to look at. Its moves are only shown, and no game is stored. */

import { centredOn, nearestFit, ontoBoard } from "../../board/aim.js";
import { createBoard } from "../../board/board.js";
import * as flourishes from "../../board/flourishes.js";
import { mountGems } from "../../board/gems.js";
import { previewOf } from "../../board/grid.js";
import { drawPiece } from "../../board/pieces.js";
import { endingAt, place, startingPosition } from "../../engine/rules/position.js";
import { piecesToCome } from "../../engine/rules/setup.js";
import { replaceAddress } from "../../lib/back.js";
import { closest, create, find, setAttributes, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { goalWords } from "../../lib/text/goal-words.js";
import { handNames } from "../../lib/text/words.js";
import { readSetBoard, wrongTurnText } from "./set-board.js";

/** @import {Spot} from "../../engine/rules/board.js" */
/** @import {Placement, Position} from "../../engine/rules/position.js" */
/** @import {WrongTurn} from "./wrong-turn.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** How far, in squares, a tap reaches for a spot where the piece fits. */
const REACH = 1.5;

const control = (/** @type {string} */ name) => find(`[data-do=${name}]`);
const say = (/** @type {string} */ words) => setText(find("[data-says]"), words);
const readBoard = async (/** @type {string} */ address) =>
  readSetBoard(await (await fetch(`${address}board/`)).json());

/** @param {{boards: {title: string, address: string}[], first: number}} boot */
export async function mountProjector({ boards, first }) {
  let [shown, puzzle] = [first, await readBoard(boards[first].address)];
  /** @type {Position[]} */
  let positions = [];
  /** @type {WrongTurn | null} */
  let wrongTurn = null;
  /** @type {{slot: number, spot: Spot | null} | null} */
  let held = null;
  const now = () => positions[positions.length - 1];
  const heldPiece = () => held && puzzle.edition.pieces[now().hand[held.slot] ?? ""];
  const ending = () => endingAt(puzzle.edition, puzzle.setup, now());

  /** @param {Spot | null} square */
  function aim(square) {
    const piece = heldPiece();
    if (!held || !piece || !square) return;
    const centred = centredOn(puzzle.edition, piece, square);
    held.spot = nearestFit(puzzle.edition, now().board, piece, centred, REACH) ?? centred;
    drawBoard();
  }
  const putDown = () => held?.spot && move([held.slot, held.spot.row, held.spot.col]);
  const board = createBoard(find(".stage"), {
    edition: puzzle.edition,
    onHover: aim,
    onTap(square) {
      aim(square);
      putDown();
    },
  });
  const drawGems = mountGems(board.element);

  function drawBoard() {
    const [piece, squares] = [heldPiece(), now().board];
    const preview = piece && held?.spot ? previewOf(puzzle.edition, squares, piece, held.spot) : null;
    board.show(squares, { preview });
    drawGems(now().targets);
  }

  /** @type {(id: string | null, slot: number) => HTMLElement} */
  function drawSlot(id, slot) {
    if (!id) return create("span");
    const looks = { "aria-label": handNames(puzzle.edition, [id]), "aria-pressed": `${held?.slot === slot}` };
    const button = create("button", "", "", { type: "button", "data-slot": `${slot}`, ...looks });
    button.append(drawPiece(puzzle.edition.pieces[id]));
    button.onclick = () => hold(slot);
    return button;
  }

  function draw() {
    const { edition, setup } = puzzle;
    const [{ goal, progress }, { outcome }] = [goalWords(setup, now()), ending()];
    drawBoard();
    setText(find("h1"), goal);
    find(".projector-hand").replaceChildren(...now().hand.map(drawSlot));
    const coming = piecesToCome({ setup, position: now() });
    find(".projector-coming").replaceChildren(...coming.map((id) => drawPiece(edition.pieces[id])));
    say({ solved: gettext("Solved!"), failed: gettext("Not solved."), "": progress }[outcome]);
    setAttributes(find("main"), { "data-outcome": outcome });
    setAttributes(control("step"), { disabled: outcome !== "" });
    for (const name of ["undo", "restart"]) setAttributes(control(name), { disabled: positions.length < 2 });
  }

  /** @param {number} slot */
  function hold(slot) {
    if (ending().over || !now().hand[slot]) return;
    held = held?.slot === slot ? null : { slot, spot: null };
    draw();
    board.focus();
  }

  /** @param {Position[]} next */
  function show(next) {
    [positions, held] = [next, null];
    board.stopAnimating();
    draw();
  }

  /** @param {Placement} placement */
  function move(placement) {
    const outcome = place(puzzle.edition, 0, now(), placement, puzzle.setup);
    if (!outcome) return;
    show([...positions, outcome.position]);
    board.animate(outcome, { flourishes });
  }

  async function begin() {
    const begun = puzzle;
    board.setEdition(puzzle.edition);
    setText(find("[data-title]"), boards[shown].title);
    setAttributes(control("earlier"), { disabled: shown === 0 });
    setAttributes(control("later"), { disabled: shown === boards.length - 1 });
    control("stuck").hidden = true;
    actions.restart();
    const turn = await begun.findWrongTurn();
    if (puzzle !== begun) return;
    wrongTurn = turn;
    control("stuck").hidden = !turn;
  }

  /** @param {number} index */
  async function open(index) {
    const next = await readBoard(boards[index].address).catch(() => null);
    if (!next) return say(gettext("Check your connection, and try again."));
    [shown, puzzle] = [index, next];
    replaceAddress(boards[index].address);
    begin();
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    earlier: () => open(shown - 1),
    later: () => open(shown + 1),
    undo: () => show(positions.slice(0, -1)),
    restart: () => show([startingPosition(puzzle.edition, 0, puzzle.setup)]),
    async step() {
      const from = now();
      const answer = await puzzle.solveFrom(from).catch(() => null);
      if (from !== now()) return;
      if (answer?.verdict === "solvable") move(answer.placements[0]);
      else if (answer?.verdict === "unsolvable") say(gettext("The goal cannot be reached from here."));
      else say(gettext("No solution could be found."));
    },
    stuck() {
      if (!wrongTurn) return;
      actions.restart();
      for (const placement of wrongTurn.before) move(placement);
      board.stopAnimating();
      const [slot, row, col] = wrongTurn.move;
      held = { slot, spot: { row, col } };
      draw();
      say(wrongTurnText(wrongTurn));
    },
    fullScreen: () => document.documentElement.requestFullscreen?.().catch(() => {}),
  };

  addEventListener("click", (event) => actions[closest(event, "[data-do]")?.dataset.do ?? ""]?.());
  board.element.addEventListener("keydown", (event) => {
    const [piece, step] = [heldPiece(), ARROWS[event.key]];
    if (/^[123]$/.test(event.key)) hold(Number(event.key) - 1);
    else if (event.key === "Enter") putDown();
    else if (held && piece && step) {
      const { row, col } = held.spot ?? { row: -step[0], col: -step[1] };
      held.spot = ontoBoard(puzzle.edition, piece, { row: row + step[0], col: col + step[1] });
      drawBoard();
      event.preventDefault();
    }
  });
  const offerFullScreen = () => {
    if ("fullscreenEnabled" in document && "fullscreenElement" in document)
      control("fullScreen").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  };
  document.addEventListener("fullscreenchange", offerFullScreen);
  offerFullScreen();
  const isForWrongTurn = location.hash === "#stuck";
  await begin();
  if (isForWrongTurn && shown === first && positions.length === 1) actions.stuck();
}
