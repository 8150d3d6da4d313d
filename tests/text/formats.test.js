import assert from "node:assert/strict";
import { test } from "node:test";

/** @param {string} lang */
function formatsIn(lang) {
  Object.assign(globalThis, { document: { documentElement: { lang } } });
  return import(`../../frontend/lib/text/formats.js?${lang}`);
}

test("percentages, dates and lists follow the page's language", async () => {
  const written = [];
  for (const lang of ["en", "de", "zh-hans"]) {
    const { formatPercent, dateFormat, formatList } = await formatsIn(lang);
    const day = dateFormat({ day: "numeric", month: "long", timeZone: "UTC" }).format(0);
    written.push([formatPercent(0.0123, 1), day, formatList(["A", "B", "C"])]);
  }
  assert.deepEqual(written, [
    ["1.2%", "1 January", "A, B, C"],
    ["1,2\u00a0%", "1. Januar", "A, B und C"],
    ["1.2%", "1月1日", "A、B、C"],
  ]);
});

test("Arabic has the Western digits that the server writes", async () => {
  const { formatPercent, dateFormat } = await formatsIn("ar-EG");
  assert.match(formatPercent(0.5), /^50/);
  assert.match(dateFormat({ year: "numeric", timeZone: "UTC" }).format(0), /1970/);
});

test("sentences are parted by a space, unless their stop is full-width", async () => {
  const { joinSentences } = await formatsIn("en");
  assert.equal(joinSentences(["Solved!", "", false, "With a hint."]), "Solved! With a hint.");
  assert.equal(joinSentences(["クリア！", "ヒントあり。", "次へ"]), "クリア！ヒントあり。次へ");
});
