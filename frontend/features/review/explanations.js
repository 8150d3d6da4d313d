/** What the coach says about a moment of a run, and about a step of its better moves. */

import { HAND_SIZE } from "../../engine/rules/deal.js";
import { formatLongList, formatPercent, joinSentences } from "../../lib/text/formats.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { pieceKind, pieceName, placeValues } from "../../lib/text/words.js";

/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome} from "../../engine/rules/position.js" */
/** @typedef {RunHistory["marks"][number]} Mark */

/** @param {number} chance */
function percent(chance) {
  // Translators: Stands for a percentage in the sentences about risk and chance.
  if (chance > 0 && chance < 0.001) return gettext("under %(percent)s", { percent: formatPercent(0.001, 1) });
  // Translators: Stands for a percentage in the sentences about risk and chance.
  if (chance > 0.99 && chance < 1) return gettext("over %(percent)s", { percent: formatPercent(0.99) });
  return formatPercent(chance, chance > 0 && chance < 0.1 ? 1 : 0);
}

/** @type {(edition: Edition, ids: (string | null)[]) => string[]} */
const kindsOf = ({ pieces }, ids) => ids.flatMap((id) => (id ? pieceKind(pieces[id]) : []));

/** @type {(edition: Edition, runHistory: RunHistory) => string} Names the pieces that were left with no room. */
function endingText(edition, { positions, isOver, outcome }) {
  const [piece, second, third] =
    isOver && outcome !== "solved" ? kindsOf(edition, positions[positions.length - 1].hand) : [];
  if (third)
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    return gettext("No room was left for the %(piece)s, the %(second)s or the %(third)s.", {
      piece,
      second,
      third,
    });
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  if (second) return gettext("No room was left for the %(piece)s or the %(second)s.", { piece, second });
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  return piece ? gettext("No room was left for the %(piece)s.", { piece }) : "";
}

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => string[]} */
function blunderText(edition, { positions }, { index, stranded }) {
  const before = gettext("The whole hand could fit before this move.");
  const [piece, other] = kindsOf(edition, stranded.length ? stranded : positions[index + 1].hand);
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  if (!other) return [before, gettext("After it, the %(piece)s had nowhere to go.", { piece })];
  if (stranded.length)
    return [
      before,
      // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
      gettext("After it, neither the %(piece)s nor the %(other)s had anywhere to go.", { piece, other }),
    ];
  return [
    before,
    piece === other
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("After it, there was room for one %(piece)s, and you had two.", { piece })
      : // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("After it, the %(piece)s and the %(other)s could not both fit.", { piece, other }),
  ];
}

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => string[]} */
function riskyText(edition, runHistory, { index, stranded, danger, coachDanger }) {
  const next = runHistory.marks.find((mark) => mark.index === index + HAND_SIZE && mark.kind === "bad-luck");
  const [spared] = kindsOf(edition, next ? stranded.filter((id) => next.stranded.includes(id)) : stranded);
  const [unlucky] = kindsOf(edition, next?.stranded ?? []);
  const chances = gettext(
    "The risk that the next hand would not fit was %(yours)s. After the coach’s moves it is %(better)s.",
    {
      yours: percent(danger ?? 0),
      better: percent(coachDanger ?? 0),
    },
  );
  if (spared && next)
    return [
      // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
      gettext("Your moves left no room for the %(piece)s, and it came next.", { piece: spared }),
      chances,
    ];
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  if (spared) return [gettext("Your moves left no room for the %(piece)s.", { piece: spared }), chances];
  if (unlucky)
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    return [chances, gettext("Then the %(piece)s came, and had nowhere to go.", { piece: unlucky })];
  return [chances, next ? endingText(edition, runHistory) : ""];
}

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => string[]} */
function badLuckText(edition, runHistory, { index, stranded }) {
  const [piece] = kindsOf(edition, stranded);
  const risked = runHistory.dangerBefore(index);
  return [
    piece
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("No order of this hand makes room for the %(piece)s.", { piece })
      : gettext("This hand does not fit in any order."),
    piece ? "" : endingText(edition, runHistory),
    risked
      ? gettext("The chance of a hand that would not fit was %(chance)s.", { chance: percent(risked) })
      : "",
  ];
}

/** @type {(edition: Edition, runHistory: RunHistory, index: number, mark?: Mark) => string[]} */
function puzzleText(edition, runHistory, index, mark) {
  const { outcome, placements, marks, reach } = runHistory;
  if (reach === "unsolvable") return [gettext("No moves can solve this puzzle.")];
  if (reach === "unknown")
    return [gettext("This puzzle is too big for the coach to check."), endingText(edition, runHistory)];
  if (mark)
    return [
      gettext("The goal could be reached before this move, but not after it."),
      endingText(edition, runHistory),
    ];
  if (index === placements.length && outcome === "solved") return [gettext("The puzzle is solved.")];
  if (index === placements.length && outcome)
    return [gettext("The goal was not reached."), endingText(edition, runHistory)];
  if (marks[0]?.index < index) return [gettext("The goal was already out of reach.")];
  return reach && index < placements.length ? [gettext("This move keeps the goal within reach.")] : [];
}

/** @type {(edition: Edition, runHistory: RunHistory, index: number, mark?: Mark) => string[]} */
function gameText(edition, runHistory, index, mark) {
  if (mark)
    return { blunder: blunderText, risky: riskyText, "bad-luck": badLuckText }[mark.kind](
      edition,
      runHistory,
      mark,
    );
  if (runHistory.isOver && index === runHistory.placements.length) return [endingText(edition, runHistory)];
  const risked = runHistory.dangerBefore(index);
  if (risked === 0) return [gettext("When this hand came, the board had room for any hand.")];
  if (risked === null) return [];
  return [gettext("The chance that this hand would not fit was %(chance)s.", { chance: percent(risked) })];
}

/** @type {(edition: Edition, runHistory: RunHistory, index: number, mark?: Mark) => string} */
export const explain = (edition, runHistory, index, mark) =>
  joinSentences((runHistory.goal ? puzzleText : gameText)(edition, runHistory, index, mark));

/** @type {(edition: Edition, outcome: Outcome) => string} */
export function stepText({ pieces }, { piece, placement: [, row, col], cleared }) {
  const values = { piece: pieceKind(pieces[piece]), ...placeValues({ row, col }) };
  const lines = cleared.length;
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  if (lines === 0) return gettext("The %(piece)s goes at row %(row)s, column %(column)s.", values);
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  return ngettext(
    "The %(piece)s goes at row %(row)s, column %(column)s, and clears %(count)s line.",
    "The %(piece)s goes at row %(row)s, column %(column)s, and clears %(count)s lines.",
    lines,
    values,
  );
}

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => string} What the better moves have achieved. */
export function resultText(edition, { goal }, { kind, stranded, coachDanger }) {
  if (goal) return gettext("The goal is reached.");
  const [piece] = kindsOf(edition, stranded);
  if (kind === "blunder")
    return piece
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("The whole hand fits, and the %(piece)s with it.", { piece })
      : gettext("The whole hand fits.");
  if (!coachDanger) return gettext("The board now has room for any hand.");
  return gettext("The risk that the next hand does not fit is now %(chance)s.", {
    chance: percent(coachDanger),
  });
}

/** @type {(edition: Edition, outcomes: Outcome[]) => string} All the steps at once, for screen readers. */
export function planText({ pieces }, outcomes) {
  const steps = outcomes.map(({ piece, placement: [, row, col] }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("%(piece)s at row %(row)s, column %(column)s", {
      piece: pieceName(pieces[piece]),
      ...placeValues({ row, col }),
    }),
  );
  return steps.length ? gettext("Better moves, in order: %(moves)s.", { moves: formatLongList(steps) }) : "";
}
