/** Keeps the endings that could have been saved, here at once and on the server when it can be reached. */

import { encodeSetup } from "../../engine/rules/setup-code.js";
import { AS_PLAYER, SITE_PATH, storage } from "../../lib/site.js";
import { OwnPuzzles } from "../../sync/puzzles/own-puzzles.js";

export const ownPuzzles = new OwnPuzzles(storage);

let sending = Promise.resolve();

/** @type {Parameters<OwnPuzzles["send"]>[0]} */
const post = (code, action, age) =>
  fetch(`${SITE_PATH}puzzles/own/`, {
    method: "POST",
    headers: AS_PLAYER,
    body: new URLSearchParams({ code, action, age: `${age}` }),
  }).then(
    // Any other answer may be a proxy's, or pass.
    ({ status }) => status === 204 || status === 400,
    () => false,
  );

/** Resolves once the server has every change, or has been tried in vain. */
export function sendOwnPuzzles() {
  sending = sending.then(() => ownPuzzles.send(post));
  return sending;
}

/** @type {(...puzzle: Parameters<typeof encodeSetup>) => void} */
export function keepOwnPuzzle(revision, rules, setup) {
  ownPuzzles.add(encodeSetup(revision, rules, setup));
  sendOwnPuzzles();
}

addEventListener("online", sendOwnPuzzles);
