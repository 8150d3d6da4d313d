/** What the study board says. */

import { GOALS, hasCombos } from "../../engine/study/study.js";
import { chanceText } from "../../lib/text/chance-words.js";
import { formatList, formatPercent, isolate, joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext, pgettext } from "../../lib/text/gettext.js";
import { movesText } from "../../lib/text/reason-words.js";
import { graceText, pieceKind, regionNames } from "../../lib/text/words.js";

/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Region} from "../../engine/rules/regions.js" */
/** @import {Fault} from "../../engine/study/address.js" */
/** @import {Grade} from "../../engine/study/grade.js" */
/** @import {StudiedPlan} from "../../engine/study/plans.js" */
/** @import {Study} from "../../engine/study/study.js" */
/** @import {Replica} from "../../sync/replica.js" */

const LONGEST_QUOTE = 32;
const MOST_NAMED = 3;

/** @type {(fault: Fault, study: Study) => string} */
export function faultText(
  { kind, text: whole = "", name = "", row = 0, count = 0, range = [0, 0] },
  { edition },
) {
  const letters = [...whole];
  const text = isolate(
    letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : whole,
  );
  const [least, most] = range.map(formatNumber);
  const values = { text, name, row, least, most, found: count, size: edition.size, goals: GOALS.join(", ") };
  return {
    edition: gettext("There is no edition “%(text)s” here.", values),
    mode: gettext("This edition has no mode “%(text)s”.", values),
    // Translators: To avoid agreement, write such counts as "Rows in the board: 3, not 10."
    rows: gettext("The board should have %(size)s rows, but has %(found)s.", values),
    row: gettext("Row %(row)s should have %(size)s squares, but has %(found)s.", values),
    square: gettext("Row %(row)s has “%(text)s”, but a square must be “.” or “x”.", values),
    piece: gettext("This edition has no piece “%(text)s”.", values),
    pieces: gettext("There are %(found)s pieces, and the most is %(most)s.", values),
    number: gettext("“%(name)s” must be a number from %(least)s to %(most)s, not “%(text)s”.", values),
    goal: gettext("There is no goal “%(text)s”. The goals are: %(goals)s.", values),
    part: gettext("“%(text)s” is cut short or misspelt.", values),
    twice: gettext("“%(name)s” is given twice.", values),
  }[kind];
}

/** @param {Region[]} regions */
export function fullText(regions) {
  const named = regionNames(regions.slice(0, 2 * MOST_NAMED)) + (regions.length > 2 * MOST_NAMED ? " …" : "");
  return [
    gettext("Full already: %(lines)s.", { lines: named }),
    gettext("In a game, whatever is full clears at once."),
  ];
}

/** @param {Replica} replica */
export const helpText = ({ summary }) =>
  summary.kind === "match"
    ? [gettext("This position is from your match."), gettext("If you see the answer, a win will not count.")]
    : [
        gettext("This position is from your daily game."),
        gettext("If you see the answer, your score cannot be ranked."),
      ];

/** @param {"too-big" | "not-loaded"} trouble */
export const troubleText = (trouble) =>
  trouble === "too-big"
    ? gettext("The search was too big, so it stopped. Try fewer pieces or a fuller board.")
    : gettext("The coach could not be loaded.");

/** @param {number} chance */
const briefChance = (chance) =>
  chance > 0 && chance < 0.001 ? `<${formatPercent(0.001, 1)}` : chanceText(chance);

/** @param {number} rank From 0. */
export const planName = (rank) =>
  rank === 0 ? pgettext("plan", "Coach") : gettext("Plan %(number)s", { number: rank + 1 });

/** @type {(study: Study, plan: StudiedPlan) => number} Zen shows no score, so there it is the lines. */
const gainOf = ({ mode, score }, { end, lines }) => (mode === "zen" ? lines : end.score - score);

/** @type {(study: Study, plan: StudiedPlan) => string} */
export const gainText = (study, plan) =>
  study.mode === "zen"
    ? ngettext("%(count)s line", "%(count)s lines", gainOf(study, plan))
    : ngettext("%(count)s point", "%(count)s points", gainOf(study, plan));

/** @type {(study: Study, plan: StudiedPlan) => string} In a hunt, or where every hand fits, the combo is what is at stake. */
export const leftText = (study, { danger, end }) =>
  study.mode === "hunt" || (hasCombos(study) && study.edition.rules.fair_deal && danger === 0)
    ? gettext("Combo %(length)s", { length: formatNumber(end.streak) })
    : gettext("Danger %(chance)s", { chance: briefChance(danger) });

/** @type {(study: Study, plan: StudiedPlan, plans: StudiedPlan[]) => string} How things stand after a plan. */
export function afterText(study, plan, [coachs, ...others]) {
  const [{ edition }, { danger, end, shutOut }] = [study, plan];
  const more = gainOf(study, plan) - gainOf(study, coachs);
  const looksBetter = danger <= coachs.danger && more >= 0 && (danger < coachs.danger || more > 0);
  const kinds = [...new Set(shutOut.map((id) => pieceKind(edition.pieces[id])))].slice(0, MOST_NAMED);
  return joinSentences([
    others.length === 0 && gettext("No other plan leaves a different board."),
    looksBetter && gettext("It looks better now, but the coach also thinks about later hands."),
    edition.rules.fair_deal && danger === 0
      ? gettext("There is no danger, as the next hand always fits.")
      : danger === 0
        ? gettext("After this plan, any next hand fits.")
        : gettext("After this plan, the chance that the next hand will not fit is %(chance)s.", {
            chance: chanceText(danger),
          }),
    kinds.length > 0 && gettext("No room is left for: %(pieces)s.", { pieces: formatList(kinds) }),
    hasCombos(study) && end.streak > 0 && end.grace !== undefined && end.grace > 0 && graceText(end.grace),
  ]);
}

/** @type {(study: Study, placements: Placement[]) => string} For those who cannot see the outlines. */
export const stepsText = ({ edition, pieces }, placements) =>
  placements.length > 0
    ? gettext("Moves, in order: %(moves)s.", { moves: movesText(edition, pieces, placements) })
    : "";

const LEVELS = {
  easy: pgettext("puzzle", "Easy"),
  medium: pgettext("puzzle", "Medium"),
  hard: pgettext("puzzle", "Hard"),
  "very-hard": pgettext("puzzle", "Very hard"),
};

/** @type {(grade: Grade) => [title: string, text: string]} */
export function gradeWords(grade) {
  if (grade.verdict === "solvable")
    return [
      LEVELS[grade.level],
      joinSentences([
        ngettext(
          "It can be solved in %(count)s move.",
          "It can be solved in %(count)s moves.",
          grade.placements.length,
        ),
        gettext("The chance of solving it by luck is %(chance)s.", { chance: chanceText(grade.chance) }),
      ]),
    ];
  return grade.verdict === "unknown"
    ? [gettext("The solver cannot tell"), troubleText("too-big")]
    : [gettext("It cannot be solved"), gettext("Change the board, the pieces or the goal.")];
}

/** @type {Record<"copied" | "failed", (url: string) => string>} */
export const SEND_OUTCOMES = {
  copied: () => gettext("Link copied."),
  failed: (url) => `${gettext("The link could not be copied. Copy it from here.")} ${url}`,
};
