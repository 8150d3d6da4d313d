/** A hint's reason in words. Each says whether it is about this move or the whole hand, in two lines of a small phone. */

import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { pieceKind, pieceName, placeValues } from "../../lib/text/words.js";

/** @import {Reason} from "../../engine/coach/reasons.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Mode} from "../../engine/rules/run.js" */

/** @type {Record<Reason["kind"], (values: {piece: string, fewer: string}, count: number) => string>} */
const SENTENCES = {
  lost: (values) =>
    // Translators: Each hint in this file has two lines of a small phone, so be brief.
    // A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("No order makes room for the %(piece)s. This scores most.", values),
  "left-over": (values) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("They cannot all fit. This scores most, with one %(piece)s left over.", values),
  strands: (values) =>
    values.piece
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("This move saves the hand. The crossed-out move shuts out the %(piece)s.", values)
      : gettext("This move saves the hand. After the crossed-out move, only one more piece fits."),
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  "makes-room": (values) => gettext("The %(piece)s fits nowhere yet. This move clears room for it.", values),
  "hand-strands": (values) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("The whole hand fits this way. Obvious moves shut out the %(piece)s.", values),
  "calm-ends": () => gettext("No calm move lets the whole hand fit."),
  "calm-kept": (_, count) =>
    ngettext(
      "This way adds %(count)s calm move in a row. Obvious moves add none.",
      "This way adds %(count)s calm moves in a row. Obvious moves add fewer.",
      count,
    ),
  "combo-ends": () => gettext("No move keeps your combo going and lets the whole hand fit."),
  "combo-goes-on": (_, length) => gettext("This move takes your combo to %(length)s.", { length }),
  "combo-waits": () => gettext("This move saves the marked line, to clear it in a combo straight after."),
  "combo-longer": (_, length) =>
    gettext("The whole hand takes your combo to %(length)s. Obvious moves fall short of that.", { length }),
  "combo-kept": (_, length) =>
    gettext("This move is the obvious one, and it takes your combo to %(length)s.", { length }),
  "combo-builds": () => gettext("This move waits to clear, and gets the marked line ready too, for a combo."),
  "combo-saved": () => gettext("The whole hand leaves the marked line nearly full, saving it for a combo."),
  easy: () => gettext("Little is at stake in this whole hand: the board is wide open."),
  "keeps-room": (values) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("The whole hand leaves room for the %(piece)s. Obvious moves do not.", values),
  hole: () => gettext("This move avoids the marked hole, which the crossed-out move would leave."),
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  "sets-up": (values) => gettext("This move sets up the marked line for the %(piece)s to clear.", values),
  "more-lines": (_, count) =>
    ngettext(
      "The whole hand clears %(count)s line this way. Obvious moves clear none.",
      "The whole hand clears %(count)s lines this way. Obvious moves clear fewer.",
      count,
    ),
  "hand-hole": () => gettext("The whole hand avoids the marked hole, which obvious moves would leave."),
  "obvious-clear": (_, count) =>
    ngettext(
      "This move is the obvious one, and it clears %(count)s line.",
      "This move is the obvious one, and it clears %(count)s lines.",
      count,
    ),
  "nearly-full": (_, count) =>
    ngettext(
      "This move sets up the marked line, which then needs just %(count)s square.",
      "This move sets up the marked line, which then needs just %(count)s squares.",
      count,
    ),
  "more-spots": (values, count) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    ngettext(
      "The whole hand leaves %(count)s spot for the %(piece)s. Obvious moves leave %(fewer)s.",
      "The whole hand leaves %(count)s spots for the %(piece)s. Obvious moves leave %(fewer)s.",
      count,
      values,
    ),
  "narrow-gaps": () =>
    gettext("The whole hand avoids the marked narrow gaps, which obvious moves would leave."),
  smoother: () => gettext("The whole hand, packed as marked, leaves fewer ragged edges than obvious moves."),
  obvious: () => gettext("This move is the obvious one: nothing fits more snugly."),
  builds: () => gettext("This move builds up the marked line, which the obvious move leaves emptier."),
  "either-way": () => gettext("Little is at stake in this whole hand: obvious moves are safe too."),
  close: () => gettext("This move is the coach’s pick, but nothing simple sets it apart."),
};

/** @type {Partial<typeof SENTENCES>} Zen has no score. */
const ZEN_SENTENCES = {
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  lost: (values) => gettext("No order of this hand makes room for the %(piece)s.", values),
  "left-over": () => gettext("This hand does not fit in any order."),
};

/**
 * @param {Edition} edition
 * @param {Reason} reason
 * @param {Mode} [mode]
 */
export function reasonText({ pieces }, { kind, piece, count = 0, obviousCount = 0 }, mode) {
  const sentence = (mode === "zen" && ZEN_SENTENCES[kind]) || SENTENCES[kind];
  return sentence({ piece: piece ? pieceKind(pieces[piece]) : "", fewer: formatNumber(obviousCount) }, count);
}

/**
 * @param {Edition} edition
 * @param {Position["hand"]} hand
 * @param {Reason} reason
 */
export function crossedSquares({ size, pieces }, hand, { crossed }) {
  if (!crossed) return [];
  const [slot, row, col] = crossed;
  return pieces[hand[slot] ?? ""].offsets.map((offset) => row * size + col + offset);
}

/** @type {Record<string, (number: number) => string>} A region of any other kind is told by its squares. */
const MARKED_REGIONS = {
  row: (row) => gettext("Row %(row)s is marked.", { row }),
  column: (column) => gettext("Column %(column)s is marked.", { column }),
};

/**
 * @param {Edition} edition
 * @param {number[]} marked
 */
function markedText({ size, regions }, marked) {
  const lines = regions
    .filter(({ squares }) => squares.every((square) => marked.includes(square)))
    .flatMap(({ kind, number }) => MARKED_REGIONS[kind]?.(number + 1) ?? []);
  if (lines.length > 0 || marked.length === 0) return lines;
  const first = Math.min(...marked);
  const place = placeValues({ row: Math.floor(first / size), col: first % size });
  return [
    ngettext(
      "%(count)s square is marked, at row %(row)s, column %(column)s.",
      "%(count)s squares are marked, starting at row %(row)s, column %(column)s.",
      marked.length,
      place,
    ),
  ];
}

/**
 * What the board points at, for those who cannot see it.
 * @param {Edition} edition
 * @param {Position["hand"]} hand
 * @param {Reason} reason
 */
export function pointerText(edition, hand, { marked = [], crossed }) {
  const sentences = markedText(edition, marked);
  if (crossed) {
    const [slot, row, col] = crossed;
    const values = { piece: pieceName(edition.pieces[hand[slot] ?? ""]), ...placeValues({ row, col }) };
    sentences.push(
      // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
      gettext("The crossed-out move is the %(piece)s, at row %(row)s, column %(column)s.", values),
    );
  }
  return joinSentences(sentences);
}
