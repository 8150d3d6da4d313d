/**
 * Fails if the browser code uses, with no fallback, what a supported browser lacks:
 * node scripts/compatibility/check.js [PROJECT_FOLDER]
 *
 * Of the 14 faults in tests/compatibility, eslint-plugin-compat with stylelint's plugin finds 7, and with
 * @eslint/css 9. Both pairs miss `AbortSignal.timeout` and `requestSubmit`, and reject sound fallbacks.
 */

import { resolve } from "node:path";
import { lackedBy } from "./floor.js";
import { usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";

const root = resolve(process.argv[2] ?? ".");
const faults = [...usesInScripts(root), ...usesInStyles(root)].flatMap(({ place, name, feature }) => {
  const browsers = lackedBy(feature);
  return browsers.length ? `${place}: ${name} is not in ${browsers.join(", ")}` : [];
});

if (faults.length) {
  console.error([...new Set(faults)].join("\n"));
  console.error("Do without these, or give each a fallback: see docs/contributing/screens.md.");
  process.exitCode = 1;
}
