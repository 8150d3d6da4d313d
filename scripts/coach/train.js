/**
 * Learns an edition's tables by self-play: node scripts/coach/train.js EDITION [HANDS]
 * The same arguments give the same file. Training deals from seeds 1 and 2, and the benchmark from 1,000,000 up.
 * The committed tables took these hands: classic 1200000, streak 600000, grand 400000, burst 500000 and
 * boxes 3000000. Boxes needs about 13 minutes of one core, and Burst about 5.
 */

import { writeFileSync } from "node:fs";
import { isGrid } from "../../frontend/engine/coach/grid/grid.js";
import { readEdition } from "./editions.js";
import { trainGrid } from "./train-grid.js";
import { trainProspects } from "./train-prospects.js";
import { trainRisk } from "./train-risk.js";

const [id, hands = "1000000"] = process.argv.slice(2);
const { edition, tables } = readEdition(id);
const train = edition.rules.fair_deal ? trainProspects : isGrid(edition) ? trainGrid : trainRisk;
const weights = train(edition, Number(hands));
writeFileSync(tables, weights);
console.log(`Wrote ${weights.length} bytes to ${tables.pathname}`);
