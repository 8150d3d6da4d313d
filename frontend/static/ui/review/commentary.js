/** What the coach says about the position on show, and the list of marked moments. */

import { isOver } from "../../rules/position.js";
import { formatNumber } from "../../text/gettext.js";
import { create, find, setAttributes, setText } from "../dom.js";
import { pieceName, placeName } from "../words.js";

/** @import {RunHistory} from "../../coach/run-history.js" */
/** @import {Replay} from "./replay.js" */

const TITLES = { blunder: "Blunder", risky: "Risky hand", "bad-luck": "Bad luck" };
const MOST_LISTED = 24;

/** @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.001) return "under 0.1%";
  if (chance > 0.99 && chance < 1) return "over 99%";
  return `${(chance * 100).toFixed(chance > 0 && chance < 0.1 ? 1 : 0)}%`;
}

/**
 * @param {RunHistory} runHistory
 * @param {number} index
 * @param {RunHistory["marks"][number] | undefined} mark
 */
function explain(runHistory, index, mark) {
  const risked = runHistory.dangerBefore(index);
  if (mark?.kind === "blunder") return "The whole hand could be placed before this move, and not after it.";
  if (mark?.kind === "risky") {
    const yours = `The chance that the next hand could not be placed was ${percent(mark.danger ?? 0)} after your moves.`;
    return `${yours} After the coach’s it is ${percent(mark.coachDanger ?? 0)}.`;
  }
  if (mark)
    return `No order places this hand.${risked ? ` The chance of such a hand was ${percent(risked)}.` : ""}`;
  if (risked === 0) return "Any hand could have been placed on the board that this one was dealt to.";
  return risked === null ? "" : `The chance that this hand could not be placed was ${percent(risked)}.`;
}

/**
 * @param {Replay} replay
 * @returns {() => void} To call when more verdicts are in.
 */
export function mountCommentary(replay) {
  const { runHistory, edition } = replay;
  const toggle = find("[data-compare]");
  let { marks } = runHistory;
  let isOwnMove = false;
  const markHere = () => marks.find(({ index }) => index === replay.index);

  replay.showsMove = () => isOwnMove || !markHere()?.better.length;
  replay.onShow = () => {
    const [mark, { hand }] = [markHere(), runHistory.positions[replay.index]];
    const better = mark?.better ?? [];
    const isLast = replay.index === runHistory.placements.length;
    setAttributes(find(".verdict"), { "data-mark": mark?.kind });
    setText(
      find(".verdict h2"),
      mark ? TITLES[mark.kind] : isLast ? "Last position" : `Move ${formatNumber(replay.index + 1)}`,
    );
    // A fork from the ending would be over before its first move.
    const isEnding = isLast && isOver(edition, runHistory.positions[replay.index]);
    const words = isEnding && !mark ? "No piece fits." : explain(runHistory, replay.index, mark);
    setText(find(".verdict p"), isEnding ? `${words} Step back to try again.` : words);
    setAttributes(find("[data-try-again]"), { disabled: isEnding });
    const steps = better.map(([slot, row, col]) => {
      return `${pieceName(edition.pieces[hand[slot] ?? ""])} at ${placeName({ row, col })}`;
    });
    setText(find(".verdict .unseen"), steps.length ? `The better line: ${steps.join("; then ")}.` : "");
    setAttributes(toggle, {
      disabled: better.length === 0,
      "aria-pressed": `${better.length > 0 && !isOwnMove}`,
    });
    replay.board.outline(hand, isOwnMove ? [] : better);
  };
  toggle.onclick = () => {
    isOwnMove = !isOwnMove;
    replay.show(replay.index);
  };

  const list = find(".marks");
  return () => {
    marks = runHistory.marks;
    // Verdicts come from the end backward, so the list only grows and keeps its focus.
    for (const mark of marks.slice(-MOST_LISTED).reverse().slice(list.children.length)) {
      const button = create("button", "", `${TITLES[mark.kind]} · move ${formatNumber(mark.index + 1)}`);
      setAttributes(button, { type: "button", "data-mark": mark.kind });
      button.onclick = () => {
        isOwnMove = false;
        replay.goTo(mark.index);
      };
      list.append(button);
    }
    replay.show(replay.index);
  };
}
