/** Hints: the first piece of the coach's plan is held over its spot, and the rest are outlined. */

import { planHand } from "../coach/coach.js";
import { foresee } from "../coach/foresight.js";
import { fitsAnywhere } from "../rules/board.js";
import { focusBoard } from "./board.js";
import { find } from "./dom.js";
import { drawOutlines } from "./outlines.js";
import { pieceName, sentence } from "./words.js";

/** @import {Plan} from "../coach/planner.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Game, GameEvent} from "./game.js" */

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];
const CHANGES = ["placed", "undone", "restarted", "replaced", "opened"];

/** @type {Placement[]} What is left of the plan on show. */
let plan = [];
let stepsTaken = 0;
/** Rises with every question and every change of position, so that a late answer is known for one. */
let asked = 0;
let isListening = false;

/**
 * @param {Game} game
 * @param {Plan} plan
 */
function reasonFor({ edition, position }, { placements, isWhole }) {
  if (!isWhole) return "No order fits the whole hand. This scores most.";
  const { board, lines, streak } = foresee(edition, position, placements);
  const pieces = Object.values(edition.pieces).sort(
    (one, other) => other.offsets.length - one.offsets.length,
  );
  const biggest = pieces.find((piece) => fitsAnywhere(edition, board, piece));
  const name =
    biggest &&
    pieceName(biggest)
      .replace(/[,:].*/, "")
      .replace("3 by 3", "big")
      .replace(" with the rows", "");
  const first = lines ? `clears ${NUMBERS[lines] ?? lines} line${lines > 1 ? "s" : ""}` : "fits every piece";
  const isStreaking = edition.spec.streak_cap > 1 && streak > 1;
  const second = isStreaking ? `makes a streak of ${streak}` : name && `keeps room for the ${name}`;
  return `${sentence([first, second].filter(Boolean).join(" and "))}.`;
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 */
function follow(game, event) {
  if (CHANGES.includes(event.type)) {
    asked++;
    const isFollowed = event.type === "placed" && `${event.outcome.placement}` === `${plan[0]}`;
    plan = isFollowed ? plan.slice(1) : [];
    stepsTaken++;
  }
  // The preview already marks the first step while it is held there.
  const skip = `${[game.held, game.spot?.row, game.spot?.col]}` === `${plan[0]}` ? 1 : 0;
  drawOutlines(
    find(".game .stage"),
    game.edition,
    game.position.hand,
    plan.slice(skip),
    stepsTaken + skip + 1,
  );
}

/**
 * @param {Game} game
 * @param {Game["position"]} position Where the player asked; this module may have had to load since.
 */
export async function showHint(game, position) {
  if (!isListening) game.on((event) => follow(game, event));
  isListening = true;
  const question = ++asked;
  const { board, hand } = game.position;
  if (board !== position.board || `${hand}` !== `${position.hand}`) return;
  const advice = await planHand(game.client.replica, position);
  if (question !== asked || game.isDragging || !game.command("hint")) return;
  if (`${advice.placements}` !== `${plan}`) stepsTaken = 0;
  plan = advice.placements;
  const [slot, row, col] = plan[0];
  game.hold(slot, { row, col });
  focusBoard();
  game.emit({ type: "said", text: reasonFor(game, advice) });
}
