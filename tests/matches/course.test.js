import assert from "node:assert/strict";
import { test } from "node:test";
import { roll } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import {
  leadsOf,
  pictureOfHand,
  replay,
  scoreAfter,
  sightOf,
  turningPoint,
} from "../../frontend/features/matches/course.js";
import { handsLeftWords, ratingWords, stoppedWords } from "../../frontend/features/matches/words.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { legalPlacements } from "../coach/naive.js";

/** Takes a clear where there is one, and else any spot, so that it plays its hands in every order and often gets stuck. */
function play(edition, seed, luck) {
  const moves = [];
  let position = startingPosition(edition, seed);
  while (moves.length < 45) {
    const outcomes = legalPlacements(edition, position).map((move) => place(edition, seed, position, move));
    if (outcomes.length === 0) break;
    const chosen =
      outcomes.find(({ cleared }) => cleared.length) ?? outcomes[roll(luck, moves.length) % outcomes.length];
    moves.push(chosen.placement);
    position = chosen.position;
  }
  return replay(edition, seed, moves);
}

const MATCHES = ["classic", "burst", "boxes"].flatMap((id) => {
  const { edition } = readEdition(id);
  return [1, 2, 3, 4, 5, 6].map((seed) => ({
    edition,
    own: play(edition, seed, 1),
    rival: play(edition, seed, 2),
  }));
});

test("each move shows the rival's piece from the same slot, and no other", () => {
  let reordered = 0;
  for (const { edition, own, rival } of MATCHES) {
    let before = sightOf(edition, rival, own.positions[0]);
    assert.deepEqual([before.score, before.moves, before.board], [0, [], own.positions[0].board]);
    for (const [index, { position, placement }] of own.moves.entries()) {
      const sight = sightOf(edition, rival, position);
      const hand = rival.moves.slice(index - (index % 3)).slice(0, 3);
      const answer = hand.filter((move) => move.placement[0] === placement[0]);
      assert.deepEqual(
        sight.moves.filter((move) => !before.moves.includes(move)),
        answer,
      );
      assert.equal(sight.score > before.score, answer.length > 0);
      reordered += sight.moves.length - sight.settled.length;
      before = sight;
    }
  }
  assert.ok(reordered > 50);
});

test("what is on show does not depend on a move that is still hidden", () => {
  for (const { edition, own, rival } of MATCHES) {
    for (const position of own.positions) {
      const sight = sightOf(edition, rival, position);
      const known = sight.settled.length;
      const blanked = {
        positions: rival.positions.slice(0, known + 1),
        moves: rival.moves.map((move) =>
          sight.moves.includes(move) ? move : { placement: [move.placement[0]] },
        ),
        isStuck: rival.isStuck,
      };
      assert.deepEqual(sightOf(edition, blanked, position), sight);
    }
  }
});

test("after each hand the rival's board and score are exact, and only then are they seen to be stuck", () => {
  for (const { edition, own, rival } of MATCHES) {
    for (const position of own.positions.filter(({ placements }) => placements % 3 === 0)) {
      const { board, score, isStuck } = sightOf(edition, rival, position);
      const real = rival.positions[Math.min(position.placements, rival.moves.length)];
      assert.deepEqual([board, score], [real.board, real.score]);
      assert.equal(isStuck, rival.isStuck && position.placements >= rival.moves.length);
    }
  }
});

test("the hands' pictures add up to the score, and light only full lines", () => {
  for (const { edition, own, rival } of MATCHES) {
    const pictures = leadsOf(own, rival)
      .slice(1)
      .map((_, index) => pictureOfHand(edition, own, index + 1));
    assert.equal(
      pictures.reduce((sum, { points }) => sum + points, 0),
      scoreAfter(own, Infinity),
    );
    for (const { board, lit } of pictures) assert.ok(lit.every((square) => board[square] !== "."));
  }
});

/** A side with these scores after its hands. */
function side(scores, isStuck = false) {
  const positions = [0, ...scores.flatMap((score) => [score, score, score])].map((score) => ({ score }));
  return { positions, moves: positions.slice(1), isStuck };
}

test("a match turned where the winner came from behind for good", () => {
  const [winner, loser] = [side([50, 55, 70, 90, 200]), side([10, 60, 70, 80, 90])];
  assert.deepEqual(turningPoint(winner, loser), { hand: 4, why: "overtook" });
  assert.deepEqual(turningPoint(loser, winner), { hand: 4, why: "overtook" });
});

test("with no change of lead, it is the hand that moved the gap most", () => {
  assert.deepEqual(turningPoint(side([11, 60, 70]), side([10, 20, 60])), { hand: 2, why: "swing" });
  assert.deepEqual(turningPoint(side([10, 20, 70]), side([15, 30, 70])), { hand: 3, why: "swing" });
});

test("a leader who ran out of room lost it there", () => {
  assert.deepEqual(turningPoint(side([40, 80], true), side([10, 20, 30, 90])), { hand: 3, why: "stuck" });
  assert.equal(turningPoint(side([40, 41], true), side([10, 90, 95])).why, "overtook");
});

test("the words say what is left to do", () => {
  assert.deepEqual([15, 1].map(handsLeftWords), ["15 hands left", "Last hand"]);
  assert.equal(stoppedWords({ isStuck: true, score: 90 }, 0), "Your rival is out of room. Pass 90 to win.");
  assert.equal(
    stoppedWords({ isStuck: false, score: 9 }, 1),
    "Your rival stopped here. Finish the match to win.",
  );
  const rating = (more) => ratingWords({ before: 1100, after: 1085, change: -15, counted: true, ...more });
  assert.equal(rating({}), "Rating 1,085 (\u2066−15\u2069)");
  assert.equal(rating({ before: null }), "Your first rating: 1,085");
  assert.equal(rating({ counted: false }), "Your rating stays the same.");
});
