import assert from "node:assert/strict";
import { test } from "node:test";
import { queryOf, readQuery } from "../../frontend/engine/study/address.js";
import { atPosition, emptyStudy, painted, positionOf } from "../../frontend/engine/study/study.js";
import { PLANNERS, SEEDED } from "../coach/planners.js";
import { positionsMet } from "../coach/players.js";

const OFFERED = [...SEEDED].sort(
  (one, other) => (other.edition.id === "classic") - (one.edition.id === "classic"),
);
const ROWS = ["xx.x......", ...Array(8).fill(".........."), "x..xxx...."];
const BOARD = ROWS.join("/");
const QUERY = `?edition=classic&board=${BOARD}&pieces=dot,bar2-h,square3`;
const read = (query) => readQuery(query, OFFERED);

test("every position of a game comes back from its address", () => {
  for (const { edition, revision } of SEEDED)
    for (const position of positionsMet(PLANNERS[edition.id], "greedy", 20)) {
      const study = atPosition(emptyStudy(edition, revision), position);
      const { study: back, faults } = read(queryOf(study));
      assert.deepEqual(faults, []);
      assert.deepEqual([back.revision, back.board, back.pieces], [revision, study.board, study.pieces]);
      if (edition.rules.streak_cap > 1) assert.equal(back.combo, position.streak);
      if (edition.rules.tiers.length > 1) assert.equal(back.score, position.score);
      assert.equal(positionOf(back).grace, position.grace);
    }
});

test("a puzzle comes back with its gems and all its pieces", () => {
  const study = painted(
    { ...read(QUERY).study, goal: "collect", pieces: Array(30).fill("dot") },
    [0, 55],
    "gem",
  );
  assert.deepEqual(read(queryOf(study)), { study, faults: [] });
});

test("a mode comes back from its address, and one that the edition lacks is named", () => {
  for (const mode of ["zen", "hunt"]) {
    const { study } = read(`?edition=burst&mode=${mode}`);
    assert.equal(study.mode, mode);
    assert.deepEqual(read(queryOf(study)), { study, faults: [] });
  }
  const { study, faults } = read("?edition=classic&mode=hunt");
  assert.deepEqual([study.mode, faults], ["standard", [{ kind: "mode", text: "hunt" }]]);
  assert.doesNotMatch(queryOf(study), /mode/);
});

test("an empty slot keeps the others' numbers", () => {
  assert.deepEqual(read("?pieces=,dot,").study.pieces, [null, "dot"]);
});

test("what chat apps and keyboards do to an address is undone", () => {
  const escaped = `?${new URLSearchParams(QUERY)}`;
  for (const mangled of [
    escaped,
    escaped.replaceAll("%", "%25"),
    QUERY.replaceAll("&", "&amp;"),
    QUERY.toUpperCase(),
    encodeURI(QUERY.replaceAll("...", "…")),
    encodeURI(QUERY.replaceAll("/", "/\u200b")),
    QUERY.replaceAll("/", "/%0A"),
    QUERY.replaceAll("/", ""),
    QUERY.replaceAll(",", ",%20"),
    QUERY.replace(BOARD, BOARD.replaceAll("x", "#")),
    QUERY.replace(BOARD, `${BOARD}/`),
    QUERY.replace("edition=classic&", ""),
    `?pieces=dot,bar2-h,square3&board=${BOARD}#top`,
    ...[".", ").", "!", "%22", "/", "#top", "&fbclid=Ab_1", "?utm_source=chat"].map((end) => QUERY + end),
  ]) {
    const { study, faults } = read(mangled);
    assert.deepEqual([queryOf(study), faults], [QUERY, []], mangled);
  }
});

test("a fault is named, and the rest is kept", () => {
  for (const [query, fault] of [
    [QUERY.replace("classic", "nope"), { kind: "edition", text: "nope" }],
    [QUERY.replace("/..........", ""), { kind: "rows", count: 9 }],
    [`?board=${BOARD.replace(/\.+$/, "")}`, { kind: "row", row: 10, count: 6 }],
    [QUERY.replace("xxx.", "xxxo"), { kind: "square", row: 10, text: "o" }],
    [QUERY.slice(0, -2), { kind: "piece", text: "squar" }],
    [QUERY.replace("dot", "constructor"), { kind: "piece", text: "constructor" }],
    [`${QUERY},dot`, { kind: "pieces", count: 4, range: [0, 3] }],
    [`${QUERY}&combo=-1`, { kind: "number", name: "combo", text: "-1", range: [0, 999_999] }],
    [`${QUERY}&goal=win`, { kind: "goal", text: "win" }],
    [QUERY.replace("pieces", "peices"), { kind: "part", text: "peices" }],
    [`${QUERY}&edition=boxes`, { kind: "twice", name: "edition" }],
  ]) {
    const { study, faults } = read(query);
    assert.deepEqual(faults, [fault], query);
    assert.ok(study.board.startsWith("zz.z"), query);
  }
});

test("an address that is cut anywhere still gives a board of the right size", () => {
  const escaped = `?${new URLSearchParams(QUERY)}`;
  for (let length = 0; length < escaped.length; length++) {
    const { study } = read(escaped.slice(0, length));
    assert.equal(study.board.length, study.edition.size ** 2);
  }
});
