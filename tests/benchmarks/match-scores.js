/** For rating.py: reads lines of `[edition, opponent, luck, seed]`, plays each match's game, and prints its score. */

import { createInterface } from "node:readline";
import { playGame } from "../../frontend/engine/opponents/game.js";
import { playerWith } from "../../frontend/engine/opponents/player.js";
import { styleOf } from "../../frontend/engine/opponents/styles.js";
import { readEdition } from "../../scripts/coach/editions.js";

const players = new Map();

for await (const line of createInterface({ input: process.stdin })) {
  const [editionId, id, luck, seed] = JSON.parse(line);
  const key = `${editionId} ${id} ${luck}`;
  if (!players.has(key)) {
    const { edition, weights } = await readEdition(editionId);
    players.set(key, {
      edition,
      player: playerWith(edition, { ...styleOf(id, edition.rules), luck }, weights),
    });
  }
  const { edition, player } = players.get(key);
  console.log(playGame(edition, player, seed).scores.at(-1) ?? 0);
}
