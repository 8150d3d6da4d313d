import assert from "node:assert/strict";
import { test } from "node:test";
import { challengeWords, dareWords } from "../../frontend/features/share/challenge-result.js";

function said(own, target, terms) {
  const { headline, detail } = challengeWords({ ...own, target, challenger: "Owl", terms });
  return `${headline} / ${detail}`.replace(/[\u2068\u2069]/g, "");
}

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
