/** A hint's reason in words, each short enough for two lines of a small phone. */

import { formatLongList } from "./formats.js";
import { gettext, ngettext } from "./gettext.js";
import { pieceKind, pieceName, placeValues } from "./words.js";

/** @import {Reason} from "../../engine/coach/reasons.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Placement} from "../../engine/rules/position.js" */
/** @import {Mode} from "../../engine/rules/run.js" */
/** @typedef {(facts: {piece: string, count: number, region?: Reason["region"]}) => string} Sentence */

/** @type {Sentence} */
const gapsLeft = ({ count, region }) =>
  region === "box"
    ? ngettext(
        "After this, the marked box needs just %(count)s square.",
        "After this, the marked box needs just %(count)s squares.",
        count,
      )
    : ngettext(
        "After this, the marked line needs just %(count)s square.",
        "After this, the marked line needs just %(count)s squares.",
        count,
      );

const roomKept = () => gettext("This keeps the marked space free for a big piece.");

const noWay = () => gettext("This hand does not fit in any order.");

/** @type {Record<Reason["kind"], Sentence>} */
const SENTENCES = {
  lost: ({ piece }) =>
    // Translators: Each hint in this file has two lines of a small phone, so be brief.
    // A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("No order makes room for the %(piece)s. This scores most.", { piece }),
  "left-over": ({ piece }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("They cannot all fit. This scores most, with one %(piece)s left over.", { piece }),
  "calm-ends": () => gettext("No calm move lets the whole hand fit."),
  "combo-ends": () => gettext("No move keeps your combo going and lets the whole hand fit."),
  empties: ({ count }) =>
    count
      ? ngettext(
          "This empties the board, for %(count)s extra point.",
          "This empties the board, for %(count)s extra points.",
          count,
        )
      : gettext("This empties the whole board."),
  "makes-room": ({ piece }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("The %(piece)s fits nowhere yet. This move clears room for it.", { piece }),
  "only-move": () => gettext("Only this move lets all your pieces fit."),
  "empties-soon": () => gettext("Start here, and your pieces can empty the board."),
  "calm-kept": () => gettext("This clear keeps your calm moves going."),
  "combo-rescued": () => gettext("This clear saves your combo just in time."),
  "clears-many": ({ count, region }) =>
    region === "box"
      ? gettext("This clears a box and more, all at once.")
      : ngettext("This clears %(count)s line at once.", "This clears %(count)s lines at once.", count),
  "combo-ahead": ({ count }) =>
    gettext("Start here, and your combo can reach %(length)s.", { length: count }),
  "combo-grows": ({ count }) => gettext("This move takes your combo to %(length)s.", { length: count }),
  "opens-room": ({ piece }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    gettext("This clear makes room, in case the %(piece)s comes.", { piece }),
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  "clears-again": ({ piece }) => gettext("Clear this now, and the %(piece)s can clear more.", { piece }),
  clears: ({ region = "row" }) =>
    ({
      row: gettext("This fills a row and clears it away."),
      column: gettext("This fills a column and clears it away."),
      box: gettext("This fills a box and clears it away."),
    })[region],
  "only-spot": () => gettext("This piece fits only here, so use the spot now."),
  "sets-up-many": ({ piece, count }) =>
    // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
    ngettext(
      "Next, the %(piece)s can clear %(count)s line from the marked spot.",
      "Next, the %(piece)s can clear %(count)s lines from the marked spot.",
      count,
      { piece },
    ),
  "combo-due": () => gettext("Your combo needs a clear next. This gets the marked line ready."),
  "three-together": ({ region }) =>
    region === "box"
      ? gettext("Your three pieces can clear the marked box together.")
      : gettext("Your three pieces can clear the marked line together."),
  "sets-up": ({ piece, region }) =>
    region === "box"
      ? // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("This gets the marked box ready for the %(piece)s to clear.", { piece })
      : // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        gettext("This gets the marked line ready for the %(piece)s to clear.", { piece }),
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  "saves-spot": ({ piece }) => gettext("This keeps the marked spot free for the %(piece)s.", { piece }),
  plugs: () => gettext("This piece fills the gap exactly."),
  "next-fits": () => gettext("Your next pieces always fit, so build up the marked line."),
  "combo-waits": () => gettext("Your combo can wait, so build up the marked line."),
  "keeps-room": roomKept,
  "combo-ready": ({ count }) =>
    ngettext(
      "This leaves %(count)s line nearly full, ready for a combo.",
      "This leaves %(count)s lines nearly full, ready for a combo.",
      count,
    ),
  "nearly-full": gapsLeft,
  "fills-gap": () => gettext("This uses a narrow gap, where wide pieces cannot go."),
  "keeps-boxes": ({ count }) =>
    ngettext(
      "This keeps %(count)s box empty for big pieces.",
      "This keeps %(count)s boxes empty for big pieces.",
      count,
    ),
  corner: () => gettext("Tucked in the corner, this keeps the middle free."),
  "two-short": gapsLeft,
  snug: () => gettext("This fits snugly and makes no one-square holes."),
  edge: () => gettext("Along the edge, this keeps the middle free."),
  builds: gapsLeft,
  "leaves-room": roomKept,
  fits: ({ count }) =>
    count
      ? gettext("Start here, and all your pieces fit.")
      : gettext("This fits, and brings you new pieces."),
  "no-way": noWay,
  wins: () => gettext("This gets the last gem that you need!"),
  "wins-soon": () => gettext("Start here, and you can win with these pieces."),
  unlocks: () => gettext("This gets the last key and opens the locks."),
  gems: ({ count }) => ngettext("This collects %(count)s gem.", "This collects %(count)s gems.", count),
  key: () => gettext("This collects a key."),
  fires: () => gettext("This sets off a firework."),
  cracks: () => gettext("This cracks the ice."),
  "gem-next": () => gettext("Start here, and your pieces can collect a gem."),
  "key-next": () => gettext("Start here, and your pieces can collect a key."),
  "firework-next": () => gettext("Start here, and your pieces can set off a firework."),
  "ice-next": () => gettext("Start here, and your pieces can crack the ice."),
  "toward-key": () => gettext("Fill the marked squares to reach a key."),
  "toward-gem": () => gettext("Fill the marked squares to reach a gem."),
  "lands-gem": () => gettext("This puts a gem on the board, to collect later."),
};

/** @type {Partial<typeof SENTENCES>} Zen has no score. */
const ZEN_SENTENCES = {
  // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
  lost: ({ piece }) => gettext("No order of this hand makes room for the %(piece)s.", { piece }),
  "left-over": noWay,
};

/**
 * @param {Edition} edition
 * @param {Reason} reason
 * @param {Mode} [mode]
 */
export function reasonText({ pieces }, { kind, piece, count = 0, region }, mode) {
  const sentence = (mode === "zen" && ZEN_SENTENCES[kind]) || SENTENCES[kind];
  return sentence({ piece: piece ? pieceKind(pieces[piece]) : "", count, region });
}

/**
 * Where the reason's mark is, for those who cannot see it.
 * @param {Edition} edition
 * @param {Reason} reason
 */
export function markText({ size }, { marked, region }) {
  if (!marked) return "";
  const first = Math.min(...marked);
  const { row, column } = placeValues({ row: Math.floor(first / size), col: first % size });
  if (region === "row") return gettext("Row %(row)s is marked.", { row });
  if (region === "column") return gettext("Column %(column)s is marked.", { column });
  return ngettext(
    "%(count)s square is marked, at row %(row)s, column %(column)s.",
    "%(count)s squares are marked, starting at row %(row)s, column %(column)s.",
    marked.length,
    { row, column },
  );
}

/**
 * Later moves, or better ones, for those who cannot see their outlines.
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 * @param {Placement[]} placements
 */
export const movesText = ({ pieces }, hand, placements) =>
  formatLongList(
    placements.map(([slot, row, col]) =>
      // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
      gettext("%(piece)s at row %(row)s, column %(column)s", {
        piece: pieceName(pieces[hand[slot] ?? ""]),
        ...placeValues({ row, col }),
      }),
    ),
  );
