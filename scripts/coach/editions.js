/** The editions in seeds/editions, read by the server's own parser, which also gives their revisions. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { buildEdition } from "../../frontend/engine/rules/edition.js";

const ROOT = new URL("../../", import.meta.url);
const PRINT = `
import pathlib, msgspec
from game.rules.edition_file import parse_edition
editions = [parse_edition(path.read_bytes()) for path in sorted(pathlib.Path("seeds/editions").glob("*.toml"))]
print(msgspec.json.encode([(edition.rules, edition.revision) for edition in editions]).decode())`;

/** @type {[Parameters<typeof buildEdition>[0], string][]} */
const printed = JSON.parse(
  execFileSync(process.env.PYTHON ?? ".venv/bin/python", ["-c", PRINT], { cwd: ROOT, encoding: "utf8" }),
);

export const SEEDED = printed.map(([rules, revision]) => {
  const tables = new URL(`frontend/engine/coach/tables/${revision}.bin`, ROOT);
  const weights = existsSync(tables) ? new Int8Array(readFileSync(tables)) : null;
  return { edition: buildEdition(rules), revision, tables, weights };
});

/** @param {string} id */
export function readEdition(id) {
  const found = SEEDED.find(({ edition }) => edition.id === id);
  if (!found) throw new Error(`There is no edition called ${id} in seeds/editions.`);
  return found;
}
