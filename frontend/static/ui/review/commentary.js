/** What the coach says about the position on show, and the list of marked moments. */

import { isOver } from "../../rules/position.js";
import { formatNumber, gettext } from "../../text/gettext.js";
import { drawOutlines } from "../board/outlines.js";
import { create, find, setAttributes, setText } from "../dom.js";
import { pieceName, placeName } from "../words.js";

/** @import {RunHistory} from "../../coach/run-history.js" */
/** @import {Replay} from "./replay.js" */

const TITLES = { blunder: gettext("Mistake"), risky: gettext("Risky hand"), "bad-luck": gettext("Bad luck") };
const MOST_LISTED = 24;

/** @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.001) return gettext("under 0.1%");
  if (chance > 0.99 && chance < 1) return gettext("over 99%");
  return `${(chance * 100).toFixed(chance > 0 && chance < 0.1 ? 1 : 0)}%`;
}

/**
 * @param {RunHistory} runHistory
 * @param {number} index
 * @param {RunHistory["marks"][number] | undefined} mark
 */
function explain(runHistory, index, mark) {
  const risked = runHistory.dangerBefore(index);
  if (mark?.kind === "blunder")
    return gettext("The whole hand could fit before this move, but not after it.");
  if (mark?.kind === "risky") {
    return gettext(
      "The chance that the next hand would not fit was %(yours)s after your moves. After the coach’s it is %(better)s.",
      { yours: percent(mark.danger ?? 0), better: percent(mark.coachDanger ?? 0) },
    );
  }
  const values = { chance: percent(risked ?? 0) };
  if (mark && risked)
    return gettext("This hand does not fit in any order. The chance of such a hand was %(chance)s.", values);
  if (mark) return gettext("This hand does not fit in any order.");
  if (risked === 0) return gettext("When this hand came, the board had room for any hand.");
  return risked === null ? "" : gettext("The chance that this hand would not fit was %(chance)s.", values);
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
      mark
        ? TITLES[mark.kind]
        : isLast
          ? gettext("Last board")
          : gettext("Move %(number)s", { number: formatNumber(replay.index + 1) }),
    );
    // A fork from the ending would be over before its first move.
    const isEnding = isLast && isOver(edition, runHistory.positions[replay.index]);
    const words = isEnding && !mark ? gettext("No piece fits.") : explain(runHistory, replay.index, mark);
    setText(find(".verdict p"), isEnding ? `${words} ${gettext("Step back to try again.")}` : words);
    setAttributes(find("[data-try-again]"), { disabled: isEnding });
    const steps = better.map(([slot, row, col]) => {
      const piece = pieceName(edition.pieces[hand[slot] ?? ""]);
      return gettext("%(piece)s at %(place)s", { piece, place: placeName({ row, col }) });
    });
    setText(
      find(".verdict .unseen"),
      steps.length ? gettext("Better moves, in order: %(moves)s.", { moves: steps.join("; ") }) : "",
    );
    setAttributes(toggle, {
      disabled: better.length === 0,
      "aria-pressed": `${better.length > 0 && !isOwnMove}`,
    });
    drawOutlines(find(".replay .stage"), edition, hand, isOwnMove ? [] : better);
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
      const values = { title: TITLES[mark.kind], number: formatNumber(mark.index + 1) };
      const button = create("button", "", gettext("%(title)s · move %(number)s", values));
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
