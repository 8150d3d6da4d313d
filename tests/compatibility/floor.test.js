import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { compat, FLOOR, lackedBy } from "../../scripts/compatibility/floor.js";

/** Checks a project of one script and one stylesheet. Returns the exit status and the features named. */
function check(script, styles) {
  const root = mkdtempSync(join(tmpdir(), "blockfit-floor-"));
  try {
    mkdirSync(join(root, "frontend/entries"), { recursive: true });
    copyFileSync("tsconfig.json", join(root, "tsconfig.json"));
    writeFileSync(join(root, "frontend/entries/main.js"), `${script}\nexport {};`);
    writeFileSync(join(root, "frontend/entries/main.css"), styles);
    const { status, stderr } = spawnSync(process.execPath, ["scripts/compatibility/check.js", root]);
    return [status, [...`${stderr}`.matchAll(/: (.+) is not in /g)].map(([, name]) => name)];
  } finally {
    rmSync(root, { recursive: true });
  }
}

test("what the oldest browsers lack is named", () => {
  const script = `
    AbortSignal.timeout(1);
    [1].toSorted();
    document.createElement("form").requestSubmit();
    document.querySelector("p")?.showPopover();
    requestIdleCallback(() => {});
    new OffscreenCanvas(1, 1);
    navigator.vibrate(1);`;
  const styles = `
    a { color: color-mix(in srgb, red, blue); }
    b { top: 0; top: calc(var(--n) * 1cqw); container-name: box; }
    i:popover-open { --hue: light-dark(red, blue); grid-template-columns: subgrid; }
    @container (min-width: 1px) { a { top: 0; } }`;
  assert.deepEqual(check(script, styles), [
    1,
    [
      ...["timeout", "toSorted", "requestSubmit", "showPopover", "requestIdleCallback", "OffscreenCanvas"],
      ...["vibrate", "color-mix()", "the unit cqw", "container-name", ":popover-open", "light-dark()"],
      ...["grid-template-columns: subgrid", "@container"],
    ],
  ]);
});

test("what they have passes, and so does a newer feature with a fallback", () => {
  const script = `
    structuredClone([1].at(-1));
    ({ timeout() {} }).timeout();
    navigator.vibrate?.(1);
    if (navigator.canShare?.({})) navigator.share({});
    navigator.userActivation?.isActive;
    if ("requestIdleCallback" in window) requestIdleCallback(() => {});`;
  const styles = `
    a:has(b) { height: 1dvh; color: red; color: color-mix(in srgb, red, blue); user-select: none; }
    b { font-family: ui-monospace, monospace; }
    @supports (top: 1cqw) { a { top: 1cqw; } }`;
  assert.deepEqual(check(script, styles), [0, []]);
});

test("the notice shows in the version before each oldest browser, and the docs name the same ones", () => {
  assert.match(readFileSync("frontend/styles/old-browser.css", "utf8"), /1dvh\) and selector\(:has\(/);
  const tested = [compat.css.types.length.viewport_percentage_units_dynamic, compat.css.selectors.has];
  for (const [id, version] of Object.entries(FLOOR)) {
    const before = id.startsWith("safari") ? (version - 0.1).toFixed(1) : `${version - 1}`;
    const isLacking = (number) => tested.some((feature) => lackedBy(feature, { [id]: number }).length > 0);
    assert.deepEqual([isLacking(before), isLacking(version)], [true, false], id);
  }
  const names = `Safari ${FLOOR.safari}, Chrome ${FLOOR.chrome} or Firefox ${FLOOR.firefox}`;
  for (const path of ["README.md", "docs/contributing/screens.md", "game/templates/base.html"])
    assert.ok(readFileSync(path, "utf8").includes(names), path);
});
