/** For test_fair_deal.py: deals on each board from standard input, and prints the hands. */

import { readFileSync } from "node:fs";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { fairHand } from "../../frontend/engine/rules/fair-deal.js";

const hands = JSON.parse(readFileSync(0, "utf8")).flatMap(([rules, deals]) => {
  const edition = buildEdition(rules);
  return deals.map((deal) => fairHand(edition, ...deal));
});
process.stdout.write(JSON.stringify(hands));
