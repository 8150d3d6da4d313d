/**
 * A study as the query of an address; docs/programming/addresses.md gives the format. What a chat app or a phone's
 * keyboard does to an address is undone where only one reading is possible. Anything else is a fault, which is named.
 */

import { boardRows, EMPTY } from "../rules/board.js";
import { chosenPieces, emptyStudy, FILLED, GOALS, hasCombos, inMode, mostPieces, rangesOf } from "./study.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Study} from "./study.js" */
/** @typedef {{edition: Edition, revision: string}} Offered */

/**
 * @typedef {object} Fault
 * @property {"edition" | "mode" | "rows" | "row" | "square" | "piece" | "pieces" | "number" | "goal" | "part" | "twice"} kind
 * @property {string} [text] What the address has there.
 * @property {string} [name] Of the part.
 * @property {number} [row] From 1.
 * @property {number} [count]
 * @property {[least: number, most: number]} [range]
 */

const NUMBERS = /** @type {const} */ (["score", "combo", "grace", "lines"]);
const PARTS = ["edition", "revision", "mode", "board", "pieces", "goal", ...NUMBERS];
const GEM = "g";

/**
 * It ends with the pieces, since chat apps leave a board's last full stops out of a link.
 * @param {Study} study
 * @param {boolean} namesRevision For rules that may not be those on offer.
 */
export function queryOf(study, namesRevision = false) {
  const { edition, revision, mode, board, pieces, score, combo, grace, goal, lines, gems } = study;
  const squares = [...board].map((mark, square) =>
    gems.includes(square) ? GEM : mark === EMPTY ? EMPTY : "x",
  );
  const { tiers } = edition.rules;
  const hasCombo = hasCombos(study) && combo > 0;
  const parts = {
    edition: edition.id,
    revision: namesRevision && revision,
    mode: !goal && mode !== "standard" && mode,
    board: boardRows(edition, squares.join("")).join("/"),
    ...(goal
      ? { goal, lines: goal === "lines" && lines }
      : { score: tiers.length > 1 && score, combo: hasCombo && combo, grace: hasCombo && grace }),
  };
  const written = Object.entries(parts).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `?${written.join("&")}&pieces=${pieces.map((id) => id ?? "").join(",")}`;
}

/** @param {string} text Escaped any number of times, and perhaps cut in the middle of an escape. */
function unescaped(text) {
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/(%[0-9a-f]{2})+/gi, (escapes) =>
      new TextDecoder().decode(
        Uint8Array.from(escapes.slice(1).split("%"), (pair) => Number.parseInt(pair, 16)),
      ),
    );
  }
  return text;
}

/** @type {(query: string, faults: Fault[]) => Map<string, string>} */
function partsOf(query, faults) {
  const text = unescaped(query.replaceAll("+", " "))
    // This also turns an ellipsis back into three full stops.
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase()
    .replace(/&(amp;)+/g, "&")
    .replace(/[\s)\]>"'’”»!*]+[.,;:]*$/, "");
  const parts = new Map();
  for (const part of text.split(/[?&]/)) {
    // A # starts a fragment, except in a board that was written with it.
    const kept = /^board=/.test(part) ? part.replace(/#[^x.#/]*[a-wyz].*/, "") : part.split("#")[0];
    const [name, ...rest] = kept.split("=").map((each) => each.trim());
    const value = rest.join("=");
    const isMisspelt = !PARTS.includes(name) && PARTS.some((known) => isNearly(name, known));
    if (isMisspelt) faults.push({ kind: "part", text: name });
    else if (!parts.has(name)) parts.set(name, value);
    else if (PARTS.includes(name) && parts.get(name) !== value) faults.push({ kind: "twice", name });
  }
  return parts;
}

/** @type {(name: string, known: string) => boolean} Other parts, such as those that trackers add, are ignored. */
const isNearly = (name, known) =>
  name.length >= 3 &&
  (known.startsWith(name) || name === `${known}s` || `${[...name].sort()}` === `${[...known].sort()}`);

/** @param {string} text Without the punctuation of a sentence around the link. */
const bare = (text = "") => text.replace(/[\s.,;:/。]+$/, "");

/** @param {string} text */
function rowsIn(text) {
  const rows = text
    .replace(/[#×х]/g, "x")
    .replace(/[/,;]$/, "")
    .split(/\s*[/|,]\s*/)
    .map((row) => [...row.replace(/\s/g, "")]);
  const side = Math.sqrt(rows[0].length);
  // With no rows marked, a whole board can still be told by its length.
  if (rows.length > 1 || !Number.isInteger(side) || side < 5) return rows;
  return Array.from({ length: side }, (_, row) => rows[0].slice(row * side, (row + 1) * side));
}

/** @type {(study: Study, rows: string[][], faults: Fault[]) => Pick<Study, "board" | "gems">} */
function boardIn({ edition: { size }, goal }, rows, faults) {
  const marks = [EMPTY, "x", ...(goal === "collect" ? GEM : [])];
  const stray = rows.findIndex((row) => row.some((mark) => !marks.includes(mark)));
  const uneven = rows.findIndex((row) => row.length !== size);
  if (stray >= 0)
    faults.push({ kind: "square", row: stray + 1, text: rows[stray].find((mark) => !marks.includes(mark)) });
  if (rows.length !== size) faults.push({ kind: "rows", count: rows.length });
  else if (uneven >= 0) faults.push({ kind: "row", row: uneven + 1, count: rows[uneven].length });
  const squares = Array.from({ length: size ** 2 }, (_, at) => rows[Math.floor(at / size)]?.[at % size]);
  return {
    board: squares.map((mark) => (marks.indexOf(mark) > 0 ? FILLED : EMPTY)).join(""),
    gems: squares.flatMap((mark, square) => (marks.indexOf(mark) === 2 ? square : [])),
  };
}

/** @type {(study: Study, text: string, faults: Fault[]) => Study["pieces"]} */
function piecesIn(study, text, faults) {
  const ids = text ? text.replace(/[‐-―]/g, "-").split(/\s*[,;،、]\s*|\s+/) : [];
  const most = mostPieces(study);
  const unknown = ids.find((id) => id && !Object.hasOwn(study.edition.pieces, id));
  if (unknown) faults.push({ kind: "piece", text: unknown });
  const count = ids.filter(Boolean).length;
  if (count > most) faults.push({ kind: "pieces", count, range: [0, most] });
  const slots = ids.map((id) => (Object.hasOwn(study.edition.pieces, id) ? id : null));
  const pieces = (study.goal || slots.length > most ? chosenPieces({ pieces: slots }) : slots).slice(0, most);
  while (pieces.at(-1) === null) pieces.pop();
  return pieces;
}

/**
 * All that can be read of an address, and what is wrong with it.
 * @param {string} query With any fragment.
 * @param {Offered[]} offered The first is the usual one.
 * @param {(revision: string) => Edition | undefined} editionAt For rules that are not on offer.
 * @returns {{study: Study, faults: Fault[]}}
 */
export function readQuery(query, offered, editionAt = () => undefined) {
  /** @type {Fault[]} */
  const faults = [];
  const parts = partsOf(query, faults);
  const [id, revision, mode, goal] = ["edition", "revision", "mode", "goal"].map((name) =>
    bare(parts.get(name)),
  );
  const rows = parts.get("board") ? rowsIn(parts.get("board") ?? "") : null;
  const other = revision ? editionAt(revision) : undefined;
  const named =
    offered.find((each) => each.revision === revision) ??
    (other ? { edition: other, revision } : offered.find(({ edition }) => edition.id === id));
  if (id && !named) faults.push({ kind: "edition", text: id });
  const chosen = named ?? offered.find(({ edition }) => edition.size === rows?.length) ?? offered[0];

  const study = inMode(emptyStudy(chosen.edition, chosen.revision), mode);
  if (mode && mode !== study.mode) faults.push({ kind: "mode", text: mode });
  study.goal = GOALS.find((kind) => kind === goal) ?? "";
  if (goal && !study.goal) faults.push({ kind: "goal", text: goal });
  if (rows) Object.assign(study, boardIn(study, rows, faults));
  study.pieces = piecesIn(study, bare(parts.get("pieces")), faults);
  for (const name of NUMBERS) {
    const [text, range] = [bare(parts.get(name)), rangesOf(study.edition)[name]];
    if (/^\d+$/.test(text) && Number(text) >= range[0] && Number(text) <= range[1])
      study[name] = Number(text);
    else if (text) faults.push({ kind: "number", name, text, range });
  }
  return { study, faults };
}
