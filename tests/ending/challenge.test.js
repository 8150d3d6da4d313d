import assert from "node:assert/strict";
import { test } from "node:test";
import { challengeWords, dareWords } from "../../frontend/features/share/challenge-result.js";
import { duelWords } from "../../frontend/features/share/duel-result.js";

function said(own, target, terms) {
  const { headline, story } = challengeWords({ target, challenger: "Owl", terms, ...own });
  return `${headline} / ${story}`.replace(/[\u2068\u2069]/g, "");
}

test("a challenge says who won, by how much, and whether on even terms", () => {
  const told = (score, more) => said({ score, ...more }, 300);
  assert.equal(told(1500), "You win by 1,200! / You scored 1,500, and Owl scored 300.");
  assert.equal(told(299, { isAssisted: true }), "Owl wins by 1 / You scored 299, and Owl scored 300.");
  assert.match(told(100, { challenger: "" }), /^Your friend wins by 200 /);
  assert.match(told(300, { isAssisted: true }), /^It’s a tie! .* You used undo or hints\.$/);
  assert.match(told(301, { isPractice: true }), /^You win by 1! .* This was not your first try\.$/);
});

test("a later score in practice takes no win away, and both sides are told the same", () => {
  const first = { score: 200, isAssisted: false };
  assert.equal(
    said({ score: 300 }, 400, { isPractice: true, first }),
    "You win by 100! / You scored 300, and Owl scored 200. Your friend later scored 400 in practice. First results stand.",
  );
  assert.equal(
    said({ score: 400, isPractice: true }, 300, { ownFirst: first }),
    "Owl wins by 100 / You scored 200, and Owl scored 300. You later scored 400 in practice. First results stand.",
  );
});

test("nor does undoing an ending and playing on", () => {
  const first = { score: 200, isAssisted: false };
  assert.match(said({ score: 300 }, 400, { isAssisted: true, first }), /^You win by 100! .* 400 with undo/);
  assert.match(
    said({ score: 400, isAssisted: true }, 300, { ownFirst: first }),
    /^Owl wins .* 400 with undo/,
  );
});

test("a loss to practice or help is never a plain one", () => {
  assert.match(said({ score: 300 }, 400, { isPractice: true }), /not your friend’s first try\.$/);
  assert.match(said({ score: 300 }, 400, { isAssisted: true }), /Your friend used undo or hints\.$/);
  const first = { score: 350, isAssisted: true };
  assert.match(said({ score: 300 }, 400, { isPractice: true, first }), /by 50 .* used undo or hints\./);
  assert.match(dareWords({ target: 9, challenger: "", terms: { isPractice: true } }), /game\. · Practice$/);
});

test("the card has the two scores, or else the one thing that most colours them", () => {
  const detail = (own, terms) => challengeWords({ target: 300, challenger: "Owl", terms, ...own }).detail;
  assert.equal(detail({ score: 1500 }), "1,500 against 300");
  assert.equal(detail({ score: 200 }, { isPractice: true }), "They had practice.");
  assert.equal(detail({ score: 200 }, { isAssisted: true }), "They used undo or hints.");
  assert.equal(detail({ score: 400, isPractice: true }, { isAssisted: true }), "You had practice.");
  assert.equal(detail({ score: 400 }, { isAssisted: true, ownFirst: { score: 9 } }), "First results stand.");
});

test("a member's challenge waits for the other, and then holds first result against first result", () => {
  const made = (score, more = {}) => ({ score, isPractice: false, isAssisted: false, ...more });
  const words = (state, now) => {
    const { headline, detail } = duelWords({ rival: "Ben", own: made(90), theirs: null, ...state }, now);
    return [headline.replace(/[\u2068\u2069]/g, ""), detail];
  };
  assert.deepEqual(words({}, made(90)), ["Waiting for Ben", ""]);
  assert.deepEqual(words({}, made(200)), ["Waiting for Ben", "Your first 90 counts."]);
  assert.deepEqual(words({ isOff: true }, made(90)), ["Challenge called off", undefined]);
  assert.deepEqual(words({ theirs: made(70) }, made(90)), ["You win by 20!", "90 against 70"]);
  assert.deepEqual(words({ theirs: made(100) }, made(200)), ["Ben wins by 10", "First results stand."]);
  const helped = made(100, { isAssisted: true });
  assert.deepEqual(words({ theirs: helped }, made(90)), ["Ben wins by 10", "They used undo or hints."]);
});
