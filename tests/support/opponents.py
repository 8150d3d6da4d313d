"""The opponents' games in Node, to hold a browser's against."""

import json
import subprocess

from tests.support.editions import ROOT

_IN_NODE = """
import { opponentPlayer, playGame } from "./frontend/engine/opponents/game.js";
import { readEdition } from "./scripts/coach/editions.js";
const [editions, opponents] = JSON.parse(process.argv[1]);
const asked = editions.map(readEdition).flatMap(({ edition, revision, weights }) =>
  opponents.map((opponent) => [
    { revision, rules: edition.rules, opponent, seed: 11 },
    playGame(edition, opponentPlayer(edition, opponent, weights), 11),
  ]));
console.log(JSON.stringify(asked));
"""

ASK_IN_PAGE = """async (questions) => {
  const files = document.querySelector("script[type=module]").src;
  const worker = new Worker(new URL("../engine/opponents/worker.js", files), { type: "module" });
  const games = [];
  for (const question of questions) {
    worker.postMessage(question);
    games.push(await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data.answer ?? data.problem);
      worker.onerror = reject;
    }));
  }
  return games;
}"""


def games_in_node(editions, opponents):
    """Questions for the opponents' worker, and the games that should answer them."""
    command = ["node", "--input-type=module", "-e", _IN_NODE, json.dumps([editions, opponents])]
    asked = json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)
    return [question for question, _ in asked], [game for _, game in asked]
