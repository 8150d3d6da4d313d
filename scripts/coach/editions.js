/** Reads an edition for the coach's scripts through the server's own parser, which also gives its revision. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { buildEdition } from "../../frontend/engine/rules/edition.js";

const ROOT = new URL("../../", import.meta.url);
const PRINT = `
import pathlib, sys, msgspec
from game.rules.edition_file import parse_edition
edition = parse_edition(pathlib.Path(sys.argv[1]).read_bytes())
print(msgspec.json.encode([edition.rules, edition.revision]).decode())`;

/** @param {string} id One of the editions in seeds/editions. */
export function readEdition(id) {
  const python = process.env.PYTHON ?? ".venv/bin/python";
  const printed = execFileSync(python, ["-c", PRINT, `seeds/editions/${id}.toml`], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const [rules, revision] = JSON.parse(printed);
  const tables = new URL(`frontend/engine/coach/tables/${revision}.bin`, ROOT);
  return {
    edition: buildEdition(rules),
    revision,
    tables,
    weights: existsSync(tables) ? new Int8Array(readFileSync(tables)) : null,
  };
}
