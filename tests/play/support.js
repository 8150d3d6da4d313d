/** The controller with its real client and features, in a browser that has no network. */

import { EMPTY_RECORD } from "../../frontend/engine/rules/record.js";
import { Replica } from "../../frontend/sync/replica.js";
import { legalPlacements } from "../coach/naive.js";
import { FakeStorage, openOffline, RULES } from "../sync/support.js";

// What the features' modules touch as they load. The controller itself needs none of it.
const nothing = () => null;
Object.assign(globalThis, {
  addEventListener: nothing,
  document: { documentElement: { dataset: {} }, addEventListener: nothing, querySelector: nothing },
  history: { replaceState: nothing },
  location: { pathname: "/data/afresh/" },
  matchMedia: () => ({}),
  MutationObserver: class {
    observe() {}
  },
});
const { Game } = await import("../../frontend/play/game.js");
const { features } = await import("../../frontend/features/index.js");

/**
 * @param {object} options Besides those named, fields of the run's summary. It deals single squares by default.
 * @returns `heard()` gives the types of the events since it was last called.
 */
export function openGame(t, { device = new FakeStorage(), rules = RULES, best = 0, extras, ...fields } = {}) {
  const replica = Replica.fresh(
    { revision: "r1", rules: { ...rules, title: "Dots" } },
    { seed: 7, ...fields },
  );
  const { client } = openOffline(t, device, replica);
  client.records.merge(rules.id, { ...EMPTY_RECORD, mode_bests: { [replica.summary.mode]: best } });
  const game = new Game(client, features);
  if (extras) game.note({ extras, extrasAt: Date.now() });
  game.open();
  const events = [];
  game.on((event) => events.push(event));
  const heard = () => events.splice(0).map(({ type }) => type);
  return { game, selection: game.selection, events, heard };
}

/** Makes the first legal move so many times, or until the run is over. */
export function move(game, count = 1) {
  for (let made = 0; made < count && !game.run.over; made++)
    game.command("place", legalPlacements(game.edition, game.position)[0]);
}

/** One square in the corner is taken, and there are two pieces to fit. */
export const SETUP = {
  board: ["#.........", ...Array(9).fill("..........")],
  pieces: ["dot", "dot"],
  goal: { kind: "fit" },
};

/** Any game on these rules ends with its first move. */
export const CRAMPED = {
  ...RULES,
  size: 5,
  pieces: [{ id: "block", shape: ["###", "###", "###"], weights: [1] }],
};
