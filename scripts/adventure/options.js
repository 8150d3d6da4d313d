/** The command line of the adventure's scripts. */

import { readStages } from "./games.js";

/** @type {(cause: string) => never} */
function refuse(cause) {
  console.error(cause);
  process.exit(2);
}

/** @type {(name: string, text: string) => number} */
export const countOf = (name, text) =>
  /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number above 0, not "${text}".`);

/** @param {string[]} names Ids of stages, or numbers of worlds. With none, it is every stage. */
export function chosenStages(names) {
  const all = readStages().map((stage, index, { length }) => ({ stage, index, count: length }));
  /** @type {(name: string, each: (typeof all)[number]) => boolean} */
  const isNamed = (name, { stage }) => name === stage.id || name === `${stage.world + 1}`;
  for (const name of names)
    if (!all.some((each) => isNamed(name, each)))
      refuse(`No stage has the id "${name}", and no world that number.`);
  return all.filter((each) => names.length === 0 || names.some((name) => isNamed(name, each)));
}
