import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { opponentPlayer, playGame } from "../../frontend/engine/opponents/game.js";
import { playerWith } from "../../frontend/engine/opponents/player.js";
import { MATCH_HANDS, OPPONENTS, ratingOf } from "../../frontend/engine/opponents/roster.js";
import { styleOf } from "../../frontend/engine/opponents/styles.js";
import { drawHand } from "../../frontend/engine/rules/deal.js";
import { rivalPositions } from "../../frontend/engine/rules/match.js";
import { isOver } from "../../frontend/engine/rules/position.js";
import { ratingsFrom } from "../../scripts/opponents/ladder.js";
import { hostsPlanner, SEEDED } from "../coach/planners.js";
import { byWidth } from "../support/width.js";

const HOSTS = [
  hostsPlanner(6),
  hostsPlanner(8, { fair_deal: true, streak_grace: 1 }),
  hostsPlanner(12, { boxes: 4 }),
].map(({ edition }) => ({ edition, weights: null }));
const CLASSIC = SEEDED.find(({ edition }) => edition.id === "classic");
const IDS = OPPONENTS.map(({ id }) => id);

const players = new Map();
function playerOf({ edition, weights }, id) {
  const key = `${edition.id} ${id}`;
  if (!players.has(key)) players.set(key, opponentPlayer(edition, id, weights));
  return players.get(key);
}

/** Two seeds with the same first hand, and other pieces after it. */
function twinSeeds(edition) {
  const seen = new Map();
  for (let seed = 0; ; seed++) {
    const hand = `${drawHand(edition, seed, 0, 0)}`;
    const twin = seen.get(hand);
    if (twin !== undefined && drawHand(edition, twin, 3, 0)[0] !== drawHand(edition, seed, 3, 0)[0])
      return [twin, seed];
    seen.set(hand, seed);
  }
}

for (const subject of [...SEEDED, ...HOSTS]) {
  const { edition } = subject;

  test(`in ${edition.id}, each plays legal moves until the last hand or until nothing fits`, () => {
    const hands = byWidth(4, MATCH_HANDS);
    for (const id of IDS) {
      const { moves, scores } = playGame(edition, playerOf(subject, id), 3, hands);
      const positions = rivalPositions(edition, 3, { hands, rival: { moves } }).slice(1);
      assert.deepEqual(
        scores,
        positions.map(({ score }) => score),
      );
      assert.ok(moves.length === 3 * hands || isOver(edition, positions.at(-1)), id);
    }
  });

  test(`in ${edition.id}, the pieces to come change nobody's moves`, () => {
    const seeds = twinSeeds(edition);
    for (const id of IDS) {
      const [one, other] = seeds.map((seed) =>
        playGame(edition, playerOf(subject, id), seed, 2).moves.slice(0, 3),
      );
      assert.deepEqual(one, other, id);
    }
  });
}

test("every choice follows from what is on show, whatever was played before", () => {
  for (const id of IDS) {
    const [player, asked] = [playerOf(CLASSIC, id), []];
    const watched = (...question) => {
      asked.push({ question, answer: player(...question) });
      return asked.at(-1).answer;
    };
    playGame(CLASSIC.edition, watched, 5, 6);
    const another = opponentPlayer(CLASSIC.edition, id, CLASSIC.weights);
    for (const { question, answer } of asked.reverse()) {
      assert.deepEqual(Object.keys(question[0]), ["board", "hand", "score", "streak", "grace"]);
      assert.deepEqual(another(...question), answer, id);
    }
  }
});

test("their code uses no chance, no clock and no arithmetic that browsers round differently", () => {
  const folder = new URL("../../frontend/engine/opponents/", import.meta.url);
  const files = new Set(readdirSync(folder).map((name) => `${new URL(name, folder)}`));
  for (const file of files) {
    const code = readFileSync(new URL(file), "utf8").replace(/\/\*.*?\*\//gs, "");
    for (const [, path] of code.matchAll(/from "(\..*?\.js)"/g)) files.add(`${new URL(path, file)}`);
    assert.doesNotMatch(
      code,
      /Math\.(random|exp|log|pow|a?(sin|cos|tan)|cbrt|hypot)|\bDate\b|performance/,
      file,
    );
  }
  assert.ok([...files].some((file) => file.endsWith("coach/grid/network.js")));
});

/** Two rows lack only their last square. */
const NEARLY_TWO = { board: `${"a".repeat(9)}.`.repeat(2).padEnd(100, "."), score: 0, streak: 0 };

test("the weakest often overlooks a clear, and takes it whenever it sees it", () => {
  const style = styleOf("snail", CLASSIC.edition.rules);
  const visible = { ...NEARLY_TWO, hand: ["bar2-v", null, null] };
  const clears = (changes) =>
    `${playerWith(CLASSIC.edition, { ...style, ...changes })(visible, 5)}` === "0,0,9";
  const taken = Array.from({ length: 200 }, (_, luck) => clears({ luck })).filter(Boolean).length;
  assert.ok(taken > 0 && taken < 100, `${taken}`);
  assert.ok(clears({ notices: 100 }));
});

test("the strongest takes every point of its last hand, and places any hand that can be placed", () => {
  const [{ edition }, coach] = [CLASSIC, playerOf(CLASSIC, "coach")];
  assert.ok(
    coach({ ...NEARLY_TWO, hand: ["dot", "bar2-v", "dot"] }, 0).some((move) => `${move}` === "1,0,9"),
  );
  const planner = new Planner(edition, null);
  let crowded = 0;
  for (let seed = 0; seed < byWidth(10, 200); seed++) {
    const { moves } = playGame(edition, playerOf(CLASSIC, "snail"), seed);
    const positions = rivalPositions(edition, seed, { hands: MATCH_HANDS, rival: { moves } });
    const last = positions.findLast(({ hand }) => hand.every(Boolean));
    assert.equal(coach(last, 5).length === 3, planner.isPlaceable(last));
    crowded += planner.isPlaceable(last);
  }
  assert.ok(crowded > 0);
});

test("opponents three steps apart score in their order", () => {
  const totals = IDS.filter((_, place) => place % 3 === 0).map((id) => {
    const games = Array.from({ length: 8 }, (_, seed) =>
      playGame(CLASSIC.edition, playerOf(CLASSIC, id), seed),
    );
    return games.reduce((sum, { scores }) => sum + scores.at(-1), 0);
  });
  assert.deepEqual(
    totals,
    totals.toSorted((one, other) => one - other),
  );
});

test("each built-in edition has rising ratings, and any other borrows Classic's", () => {
  for (const { edition } of SEEDED) {
    const ratings = OPPONENTS.map(({ ratings }) => ratings[edition.id]);
    assert.ok(
      ratings.slice(1).every((rating, below) => rating > ratings[below]),
      edition.id,
    );
  }
  assert.equal(ratingOf("fox", "constructor"), ratingOf("fox", "classic"));
  assert.throws(() => ratingOf("dragon", "classic"), /no opponent called dragon/);
});

test("the fit finds the ratings that gave a round robin's results", () => {
  const ratings = [600, 750, 1000, 1400];
  const shares = ratings.map((own) => ratings.map((other) => 1 / (1 + 10 ** ((other - own) / 400))));
  assert.deepEqual(ratingsFrom(shares), ratings);
});
