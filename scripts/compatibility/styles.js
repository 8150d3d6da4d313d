/** Finds the CSS features that stylesheets still use once esbuild has rewritten them for the floor. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, walk } from "css-tree";
import { transformSync } from "esbuild";
import { compat, FLOOR, lookUp } from "./floor.js";

/** @import {Block, CssNode, Declaration} from "css-tree" */
/** @import {Identifier} from "@mdn/browser-compat-data" */
/** @import {Use} from "./floor.js" */

const FOLDER = "frontend";
const { properties, selectors, types, "at-rules": atRules } = compat.css;

/** Properties and media features that only refine a page: where one is skipped, the page works as well. */
const OPTIONAL =
  /^(cursor|field-sizing|forced-color|overscroll-behavior|resize|scrollbar-|text-wrap|-webkit-)/;

/** @type {(group: Identifier) => [string, Identifier][]} */
const descendants = (group) =>
  Object.keys(group)
    .filter((name) => name !== "__compat")
    .flatMap((name) => [[name, group[name]], ...descendants(group[name])]);

/** MDN files a function under the type that it gives, as in `color` and then `color-mix`. */
const FUNCTIONS = new Map(descendants(types));

/** @param {string} unit */
function unitFeature(unit) {
  if (unit.startsWith("cq")) return types.length.container_query_length_units;
  const viewport = { dv: "dynamic", sv: "small", lv: "large" }[unit.slice(0, 2)];
  return lookUp(types.length, viewport ? `viewport_percentage_units_${viewport}` : unit);
}

/**
 * @param {CssNode} node
 * @param {string} property That of the declaration which it is in, if any.
 * @returns {[name: string, feature: Identifier | undefined] | undefined}
 */
function featureOf(node, property) {
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, lookUp(atRules, node.name)];
    case "Feature":
      return OPTIONAL.test(node.name) ? undefined : [node.name, lookUp(atRules.media, node.name)];
    case "FeatureRange":
      return ["a range in a query", atRules.media.range_syntax];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name.startsWith("-") ? undefined : [`:${node.name}`, lookUp(selectors, node.name)];
    case "Declaration":
      return [node.property, lookUp(properties, node.property)];
    case "Identifier":
      // A list of fonts is its own fallback.
      if (property === "font-family") return undefined;
      return [`${property}: ${node.name}`, lookUp(properties, property, node.name)];
    case "Function":
      return [`${node.name}()`, FUNCTIONS.get(node.name)];
    case "Dimension":
      return [`the unit ${node.unit}`, unitFeature(node.unit)];
  }
}

/**
 * Whether its rule sets the same property before it, perhaps with a prefix. With `var()` that is no help:
 * the browser takes the later value, and only then finds that it cannot read it.
 * @param {Declaration} declaration
 * @param {Block | null} block
 * @param {string} source
 */
function hasFallback({ property, loc }, block, source) {
  if (!loc || property.startsWith("--")) return false;
  const before = source.slice(block?.loc?.start.offset, loc.start.offset);
  if (before.includes(`-webkit-${property}:`)) return true;
  return before.includes(` ${property}:`) && !source.slice(loc.start.offset, loc.end.offset).includes("var(");
}

/**
 * @param {string} root
 * @returns {Use[]}
 */
export function usesInStyles(root) {
  /** @type {Use[]} */
  const uses = [];
  for (const file of readdirSync(join(root, FOLDER), { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".css") || file.startsWith("built")) continue;
    const written = readFileSync(join(root, FOLDER, file), "utf8");
    const { code } = transformSync(written, { loader: "css", target: `safari${FLOOR.safari}` });
    walk(parse(code, { positions: true, parseCustomProperty: true }), function (node) {
      if (node.type === "Atrule" && node.name === "supports") return walk.skip;
      if (
        node.type === "Declaration" &&
        (OPTIONAL.test(node.property) || hasFallback(node, this.block, code))
      )
        return walk.skip;
      const [name, feature] = featureOf(node, this.declaration?.property ?? "") ?? [];
      if (name && feature) uses.push({ place: join(FOLDER, file), name, feature });
    });
  }
  return uses;
}
