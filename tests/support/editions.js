/** The seeded editions. Node has no TOML reader, so Python (or the program that $PYTHON names) reads them. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { buildEdition } from "../../frontend/engine/rules/edition.js";

const FOLDER = new URL("../../seeds/editions/", import.meta.url);
const TO_JSON = "import json, sys, tomllib; print(json.dumps(tomllib.load(sys.stdin.buffer)))";

function load(name) {
  const input = readFileSync(new URL(name, FOLDER));
  return buildEdition(JSON.parse(execFileSync(process.env.PYTHON ?? "python3", ["-c", TO_JSON], { input })));
}

const editions = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".toml"))
  .map(load);

export const EDITIONS = Object.fromEntries(editions.map((edition) => [edition.id, edition]));
