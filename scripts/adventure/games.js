/** Model players' games on the adventure's stages, played by the real rules. The deal is made out of their sight. */

import { execFileSync } from "node:child_process";
import { StagePlanner } from "../../frontend/engine/coach/stage/planner.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { readEdition } from "../coach/editions.js";
import { casualPlayer } from "./casual-player.js";

/** @import {VisibleStage} from "../../frontend/engine/coach/stage/state.js" */
/** @import {Outcome, Placement} from "../../frontend/engine/rules/position.js" */
/** @import {Setup} from "../../frontend/engine/rules/setup.js" */

/**
 * @typedef {(visible: VisibleStage, goal: number) => Placement[]} StagePlayer Its next moves, within this hand.
 * @typedef {Setup & {goal: {kind: "gems"}, things: string[], stage: NonNullable<Setup["stage"]>}} StageSetup
 * @typedef {{id: string, world: number, place: number, path: string, game: string, setup: StageSetup}} Stage
 *   Worlds and places count from 0.
 * @typedef {{games: number, wins: number[]}} Tally The moves of each win, rising.
 */

/** A game that lasts longer counts as lost. */
const MOST_MOVES = 300;
const PRINT = `
import msgspec
from game.adventure.stages.setups import setup_of
from game.adventure.stages.worlds import read_adventure
from blockfit_site import paths
found = read_adventure(paths.ADVENTURE)
if found.faults:
    raise SystemExit("\\n".join(map(str, found.faults)))
print(msgspec.json.encode([
    dict(id=stage.id, world=number, place=place, path=str(found.paths[stage.id]), game=stage.edition, setup=setup_of(stage))
    for number, world in enumerate(found.worlds) for place, stage in enumerate(world.stages)
]).decode())`;

/** @returns {Stage[]} In order, through the server's own reader. */
export const readStages = () =>
  JSON.parse(
    execFileSync(process.env.PYTHON ?? ".venv/bin/python", ["-c", PRINT], {
      cwd: new URL("../../", import.meta.url),
      encoding: "utf8",
    }),
  );

/** @param {string} game */
function playersOf(game) {
  const { edition, weights } = readEdition(game);
  const planner = new StagePlanner(edition, weights);
  /** @type {StagePlayer} */
  const coach = (visible, goal) => planner.plan(visible, goal).placements;
  return { edition, planner, coach, casual: casualPlayer(edition) };
}

/** @type {Record<string, ReturnType<typeof playersOf>>} */
export const GAMES = { burst: playersOf("burst"), boxes: playersOf("boxes") };

/** @type {(stage: Pick<Stage, "game" | "setup">, player: "casual" | "coach", seed: number) => {steps: Outcome[], isWon: boolean}} */
export function playStage({ game, setup }, player, seed) {
  const { edition, [player]: choose } = GAMES[game];
  /** @type {Outcome[]} */
  const steps = [];
  let position = startingPosition(edition, seed, setup);
  while (!endingAt(edition, setup, position).over && steps.length < MOST_MOVES) {
    const { board, hand, score, streak, grace, targets, things } = position;
    for (const move of choose({ board, hand, score, streak, grace, targets, things }, setup.goal.gems)) {
      const step = /** @type {Outcome} */ (place(edition, seed, position, move, setup));
      steps.push(step);
      position = step.position;
    }
  }
  return { steps, isWon: endingAt(edition, setup, position).outcome === "solved" };
}

/**
 * Each series has deals of its own, for each stage.
 * @type {(stage: Stage, player: "casual" | "coach", series: number, games: number) => Tally}
 */
export function tally(stage, player, series, games) {
  const first = [...stage.id].reduce((mixed, letter) => roll(mixed, letter.charCodeAt(0)), series);
  /** @type {number[]} */
  const wins = [];
  for (let game = 0; game < games; game++) {
    const { steps, isWon } = playStage(stage, player, roll(first, game));
    if (isWon) wins.push(steps.length);
  }
  return { games, wins: wins.sort((one, other) => one - other) };
}

/** @param {Tally} tally */
export const winRate = ({ games, wins }) => wins.length / games;

/** @type {(tally: Tally, share?: number) => number} The moves within which this share of the wins came. */
export const movesOf = ({ wins }, share = 0.5) => wins[Math.floor(share * wins.length)] ?? MOST_MOVES;
