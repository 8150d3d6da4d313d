/** The game in words, for screen readers: a second view on the same controller. */

import { afterPaint } from "../../lib/after-paint.js";
import { create, find } from "../../lib/dom.js";
import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import {
  endingText,
  graceText,
  handNames,
  isScored,
  pieceName,
  placeValues,
  regionNames,
  starName,
} from "../../lib/text/words.js";

/** @import {Game, GameEvent, Placed} from "../game.js" */

/** @param {Game} game */
function previewText({ selection: { preview } }) {
  if (!preview) return "";
  const { spot, isLegal, cleared } = preview;
  const [place, count] = [placeValues(spot), cleared.length];
  if (!isLegal) return gettext("Row %(row)s, column %(column)s: does not fit.", place);
  if (count === 0) return gettext("Row %(row)s, column %(column)s: fits.", place);
  return ngettext(
    "Row %(row)s, column %(column)s: fits, and clears %(count)s line: %(lines)s.",
    "Row %(row)s, column %(column)s: fits, and clears %(count)s lines: %(lines)s.",
    count,
    { ...place, lines: regionNames(cleared) },
  );
}

/** @param {Game} game */
const scoreText = ({ run, position }) =>
  isScored(run) && gettext("Score %(score)s.", { score: formatNumber(position.score) });

/** @param {Game} game */
const graceLeft = ({ position: { streak, grace, things }, run }) =>
  grace !== undefined && !things && streak > 0 && !run.over && graceText(grace);

/** @param {Game} game */
function roomText(game) {
  if (game.run.outcome) return "";
  if (game.run.over) return joinSentences([gettext("Game over."), endingText(game)]);
  const stuck = [0, 1, 2].filter((slot) => game.pieceIn(slot) && !game.hasRoomFor(slot));
  return joinSentences(stuck.map((slot) => gettext("Piece %(number)s fits nowhere.", { number: slot + 1 })));
}

/**
 * @param {Game} game
 * @param {Placed} event
 */
function placementParts(game, { outcome, before, stars, moment }) {
  const { cleared, points, dealt, position, placement } = outcome;
  const lines = cleared.length;
  return [
    gettext(
      "Placed at row %(row)s, column %(column)s.",
      placeValues({ row: placement[1], col: placement[2] }),
    ),
    lines > 0 &&
      ngettext("Cleared %(count)s line: %(lines)s.", "Cleared %(count)s lines: %(lines)s.", lines, {
        lines: regionNames(cleared),
      }),
    lines > 0 && position.streak > 1 && gettext("Combo of %(length)s.", { length: position.streak }),
    isScored(game.run) && ngettext("%(count)s point.", "%(count)s points.", points),
    scoreText(game),
    moment.clear === "emptied" && gettext("All clear! The board is empty."),
    before.streak > 1 && position.grace === 0 && position.streak === 0 && gettext("The combo is over."),
    graceLeft(game),
    moment.kind === "best" && gettext("New best!"),
    ...stars.map((star) => gettext("New star: %(name)s.", { name: starName(game.edition, star) })),
    dealt.length > 0 &&
      position.placements / 3 !== game.run.hands &&
      gettext("New hand: %(pieces)s.", { pieces: handNames(game.edition, dealt) }),
    roomText(game),
  ];
}

/** @type {Record<string, string>} */
const JUMPS = {
  // Translators: Read out after a move is taken back.
  undone: gettext("Undone."),
  restarted: gettext("Restarted."),
  replaced: gettext("Updated from elsewhere."),
};

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {(string | false | null)[]}
 */
function partsFor(game, event) {
  switch (event.type) {
    case "placed":
      return placementParts(game, event);
    case "held":
      return [
        // Translators: A piece’s name never inflects, so quote it after a noun: the piece “flat S”.
        game.selection.piece && gettext("Holding %(piece)s.", { piece: pieceName(game.selection.piece) }),
        previewText(game),
      ];
    case "aimed":
      return [previewText(game)];
    case "released":
      return [gettext("Piece put back.")];
    case "refused":
      return [gettext("That piece does not fit there.")];
    case "paused":
      return [game.isPaused ? gettext("Paused.") : gettext("Resumed.")];
    case "said":
      return [event.text, previewText(game)];
  }
  const hand = gettext("Hand: %(pieces)s.", { pieces: handNames(game.edition, game.position.hand) });
  const jump = event.type === "opened" ? game.kind.words.opened : JUMPS[event.type];
  return jump ? [jump, scoreText(game), graceLeft(game), hand, roomText(game)] : [];
}

/** @param {Game} game */
export function mountAnnouncer(game) {
  const region = find("#announcer");
  let [isFirst, saveState] = [true, "saved"];

  game.on((event) => {
    const parts = isFirst ? [] : partsFor(game, event);
    isFirst = false;
    const previous = saveState;
    if (game.saveState !== "saving") saveState = game.saveState;
    if (saveState !== previous && saveState === "local")
      parts.push(gettext("Your moves are saved on this device only."));
    if (saveState !== previous && saveState === "unavailable")
      parts.push(gettext("Moves cannot be saved. Keep this tab open."));
    const text = joinSentences(parts);
    // A new node is read out even when its words are the same as the last.
    if (text) afterPaint(() => region.replaceChildren(create("p", "", text)));
  });
}
