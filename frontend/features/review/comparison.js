/** Two boards side by side: where the player's moves led, and where the better ones do. */

import { createBoard } from "../../board/board.js";
import { drawMark, drawOutlines } from "../../board/outlines.js";
import { crackedAfter, mountThings, thingsIn } from "../../board/things/squares.js";
import { roomFor } from "../../engine/coach/gaps.js";
import { EMPTY } from "../../engine/rules/board.js";
import { find, setText } from "../../lib/dom.js";
import { formatNumber } from "../../lib/text/gettext.js";
import { pieceMissed } from "./explanations.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome, Placement, Position} from "../../engine/rules/position.js" */
/** @import {Mark} from "./explanations.js" */

/** For the blocks that were there before, so that only the moves have colour. */
const PLAIN_HUE = "_";

/**
 * @param {HTMLElement} figure
 * @param {Edition} edition
 * @param {boolean} showsPoints
 * @returns {(before: Position[], moves: Placement[], after: Position[], marked?: number[]) => void} The positions
 *   from the start of the run up to the moves, and those after each move.
 */
function mountWay(figure, edition, showsPoints) {
  const stage = find(".stage", figure);
  const board = createBoard(stage, { edition });
  const drawThings = mountThings(board.element);
  return (before, moves, after, marked = []) => {
    const positions = [...before, ...after];
    const [start, end] = [positions[before.length - 1], positions[positions.length - 1]];
    const covered = moves.flatMap(([slot, row, col]) =>
      edition.pieces[start.hand[slot] ?? ""].offsets.map((offset) => row * edition.size + col + offset),
    );
    const hues = [...end.board].map((hue, index) =>
      hue === EMPTY || covered.includes(index) ? hue : PLAIN_HUE,
    );
    board.show(hues.join(""));
    drawThings(thingsIn(end, crackedAfter(positions)));
    drawOutlines(stage, edition, start.hand, moves);
    drawMark(stage, edition, marked);
    setText(find("b", figure), showsPoints ? `+${formatNumber(end.score - start.score)}` : "");
  };
}

/** @type {(runHistory: RunHistory, mark: Mark) => Placement[]} The player's moves that a mark is about. */
const movesMarked = ({ placements }, { kind, index, better }) =>
  placements.slice(index, index + (kind === "blunder" ? 1 : better.length));

/** @type {(start: Position, mark: Mark) => Placement[]} A puzzle's better moves can go on past the pieces in hand. */
const firstMoves = ({ hand }, { better }) => better.slice(0, hand.filter(Boolean).length);

/**
 * @param {Edition} edition
 * @param {RunHistory} runHistory
 * @param {boolean} showsPoints
 * @returns {(mark: Mark, better: Outcome[]) => void}
 */
export function mountComparison(edition, runHistory, showsPoints) {
  const [drawYours, drawBetter] = ["yours", "better"].map((way) =>
    mountWay(find(`[data-way=${way}]`), edition, showsPoints),
  );
  return (mark, better) => {
    const { index, lesson } = mark;
    const { positions } = runHistory;
    const [start, before] = [positions[index], positions.slice(0, index + 1)];
    const yours = movesMarked(runHistory, mark);
    const reached = better.slice(0, firstMoves(start, mark).length).map(({ position }) => position);
    const end = reached[reached.length - 1];
    const spared = pieceMissed(runHistory, mark) ?? (lesson?.kind === "no-room" ? lesson.piece : undefined);
    drawYours(
      before,
      yours,
      positions.slice(index + 1, index + 1 + yours.length),
      spared ? [] : lesson?.marked,
    );
    const spot = spared ? roomFor(edition, end.board, edition.pieces[spared])[0] : [];
    drawBetter(before, firstMoves(start, mark), reached, spot);
  };
}
