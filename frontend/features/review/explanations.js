/** What the coach says about a moment of a run, and about a step of its better moves. */

import { outcomesOfPlan } from "../../engine/coach/plan-outcome.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { meetsGoal } from "../../engine/rules/setup.js";
import { chanceText } from "../../lib/text/chance-words.js";
import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { reasonText } from "../../lib/text/reason-words.js";
import { pieceKind, placeValues } from "../../lib/text/words.js";

/** @import {Lesson} from "../../engine/coach/lessons.js" */
/** @import {RunHistory} from "../../engine/coach/run-history.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome} from "../../engine/rules/position.js" */
/** @typedef {RunHistory["marks"][number]} Mark */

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

/** @type {(facts: {yours: number, coachs: number}) => string} */
const moreLines = ({ yours, coachs }) =>
  ngettext(
    "The coach’s moves clear %(count)s more line than yours.",
    "The coach’s moves clear %(count)s more lines than yours.",
    coachs - yours,
  );

/** @type {Record<Lesson["kind"], (facts: {yours: number, coachs: number, piece: string}) => string>} */
const LESSONS = {
  empties: () => gettext("These pieces could empty the whole board."),
  combo: ({ yours, coachs }) =>
    gettext("Your combo of %(yours)s ended. The coach’s moves take it to %(better)s.", {
      yours,
      better: coachs,
    }),
  "paying-lines": moreLines,
  points: ({ yours, coachs }) =>
    ngettext(
      "The coach’s moves score %(count)s more point than yours.",
      "The coach’s moves score %(count)s more points than yours.",
      coachs - yours,
    ),
  "longer-combo": ({ coachs }) =>
    gettext("The coach ends on a combo of %(length)s, so the next clear pays more.", { length: coachs }),
  "saves-up": ({ coachs }) =>
    ngettext(
      "You cleared too soon. The coach saves %(count)s nearly full line for later.",
      "You cleared too soon. The coach saves %(count)s nearly full lines for later.",
      coachs,
    ),
  "no-room": ({ piece }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("You left no room for the %(piece)s. The coach keeps a spot for it.", { piece }),
  lines: moreLines,
  holes: ({ yours }) =>
    ngettext(
      "You left %(count)s one-square hole. The coach leaves none.",
      "You left %(count)s one-square holes. The coach leaves fewer.",
      yours,
    ),
  spots: ({ yours, coachs, piece }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    ngettext(
      "You left %(count)s spot for the %(piece)s. The coach leaves %(better)s.",
      "You left %(count)s spots for the %(piece)s. The coach leaves %(better)s.",
      yours,
      { piece, better: formatNumber(coachs) },
    ),
  narrow: () => gettext("You left more narrow gaps than the coach, and wide pieces cannot use them."),
  ragged: () => gettext("You left more ragged edges than the coach."),
  wins: ({ coachs }) =>
    ngettext(
      "From here, you could win in %(count)s move.",
      "From here, you could win in %(count)s moves.",
      coachs,
    ),
  gems: ({ yours, coachs }) =>
    ngettext(
      "The coach’s moves collect %(count)s more gem than yours.",
      "The coach’s moves collect %(count)s more gems than yours.",
      coachs - yours,
    ),
  keys: () => gettext("The coach’s moves collect more keys than yours."),
  ice: () => gettext("The coach’s moves crack more ice than yours."),
};

/** @type {(edition: Edition, lesson?: Lesson) => string} */
function lessonText(edition, lesson) {
  if (!lesson) return "";
  const { kind, yours = 0, coachs = 0, piece = null } = lesson;
  return LESSONS[kind]({ yours, coachs, piece: kindsOf(edition, [piece])[0] });
}

/** @type {(runHistory: RunHistory, mark: Mark) => Mark | undefined} The unlucky hand that a risky one led to. */
const badLuckAfter = ({ marks }, { kind, index }) =>
  marks.find((next) => kind === "risky" && next.index === index + HAND_SIZE && next.kind === "bad-luck");

/** @type {(runHistory: RunHistory, mark: Mark) => string | undefined} One that the coach kept room for, and that came. */
export const pieceMissed = (runHistory, mark) =>
  mark.stranded.find((id) => badLuckAfter(runHistory, mark)?.stranded.includes(id));

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => string[]} */
function riskyText(edition, runHistory, mark) {
  const [piece] = kindsOf(edition, [pieceMissed(runHistory, mark) ?? null]);
  return [
    piece
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("Your moves left no room for the %(piece)s, and it came next.", { piece })
      : lessonText(edition, mark.lesson),
    gettext("Risk that the next hand would not fit: yours %(yours)s, the coach’s %(better)s.", {
      yours: chanceText(mark.danger ?? 0),
      better: chanceText(mark.coachDanger ?? 0),
    }),
  ];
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
      ? gettext("The chance of a hand that would not fit was %(chance)s.", { chance: chanceText(risked) })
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
function stageText(edition, runHistory, index, mark) {
  const { positions, placements, outcome } = runHistory;
  if (mark?.kind === "blunder" && isWonBy(edition, runHistory, mark))
    return [lessonText(edition, { kind: "wins", coachs: mark.better.length })];
  if (mark) return gameText(edition, runHistory, index, mark);
  if (index === placements.length)
    return [
      outcome === "solved"
        ? gettext("You collected all the gems you needed.")
        : endingText(edition, runHistory),
    ];
  const [before, after] = [index, index + 1].map((at) => positions[at].things?.collected ?? 0);
  return after > before ? [reasonText(edition, { kind: "gems", count: after - before })] : [];
}

/** @type {(edition: Edition, runHistory: RunHistory, mark: Mark) => boolean} Whether its better moves meet the goal. */
const isWonBy = (edition, { positions, setup }, { index, better }) =>
  setup !== null &&
  meetsGoal(setup, outcomesOfPlan(edition, positions[index], better, setup)[better.length - 1].position);

/** @type {(edition: Edition, runHistory: RunHistory, index: number, mark?: Mark) => string[]} */
function gameText(edition, runHistory, index, mark) {
  if (mark?.kind === "costly") return [lessonText(edition, mark.lesson)];
  if (mark)
    return { blunder: blunderText, risky: riskyText, "bad-luck": badLuckText }[mark.kind](
      edition,
      runHistory,
      mark,
    );
  const { positions, placements, isOver, hasScore, isJudged, costliest } = runHistory;
  if (index === placements.length) {
    const isFaultless = isJudged && index >= HAND_SIZE && costliest.length === 0;
    if (isOver || isFaultless)
      return [
        endingText(edition, runHistory),
        isFaultless ? gettext("No hand cost you much. Well played!") : "",
      ];
  }
  if (edition.rules.fair_deal) {
    if (!hasScore || index === placements.length) return [];
    const points = positions[index + 1].score - positions[index].score;
    return [ngettext("This move scores %(count)s point.", "This move scores %(count)s points.", points)];
  }
  const risked = runHistory.dangerBefore(index);
  if (risked === 0) return [gettext("When this hand came, the board had room for any hand.")];
  if (risked === null) return [];
  return [gettext("The chance that this hand would not fit was %(chance)s.", { chance: chanceText(risked) })];
}

/** @type {(edition: Edition, runHistory: RunHistory, index: number, mark?: Mark) => string} */
export const explain = (edition, runHistory, index, mark) =>
  joinSentences(
    (runHistory.isStage ? stageText : runHistory.isPuzzle ? puzzleText : gameText)(
      edition,
      runHistory,
      index,
      mark,
    ),
  );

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
export function resultText(edition, runHistory, mark) {
  const { kind, stranded, lesson, coachDanger } = mark;
  if (runHistory.isStage ? isWonBy(edition, runHistory, mark) : runHistory.isPuzzle)
    return gettext("The goal is reached.");
  if (kind === "costly") return lessonText(edition, lesson);
  const [piece] = kindsOf(edition, stranded);
  if (kind === "blunder")
    return piece
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("The whole hand fits, and the %(piece)s with it.", { piece })
      : gettext("The whole hand fits.");
  if (!coachDanger) return gettext("The board now has room for any hand.");
  return gettext("The risk that the next hand does not fit is now %(chance)s.", {
    chance: chanceText(coachDanger),
  });
}
