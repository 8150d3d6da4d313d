import assert from "node:assert/strict";
import { test } from "node:test";
import { challengeDetail } from "../../frontend/features/share/challenge-result.js";
import { verdictWords } from "../../frontend/lib/text/verdict-words.js";

test("the verdict says who won, and by how much", () => {
  const verdicts = [1200, -1, 0].map((lead) => verdictWords(lead, "Owl"));
  assert.deepEqual(verdicts, ["You win by 1,200!", "Owl wins by 1", "It’s a tie!"]);
});

test("a win or a tie with practice or help is never a plain one, on either side", () => {
  const detail = (lead, own, theirs) => challengeDetail(lead, { score: 300, ...own }, null, theirs);
  assert.equal(detail(5, {}, { isAssisted: true }), "");
  assert.equal(detail(-5, { isPractice: true }, {}), "");
  assert.equal(detail(5, { isPractice: true }, { isAssisted: true }), "You had practice.");
  assert.equal(detail(0, { isAssisted: true }, {}), "You used undo or hints.");
  assert.equal(detail(-5, {}, { isPractice: true }), "They had practice.");
  assert.equal(detail(0, {}, { isAssisted: true }), "They used undo or hints.");
});

test("a later try says which score counts, even before the other has played", () => {
  const later = { score: 400, isPractice: true };
  for (const lead of [100, -100, Number.NaN])
    assert.equal(challengeDetail(lead, later, { score: 200 }, {}), "Your first 200 counts.");
  assert.equal(challengeDetail(Number.NaN, later, later, {}), "");
});
