/** The oldest browsers that the game supports, and what MDN's data says that they lack. */

import { createRequire } from "node:module";

/** @import {CompatData, Identifier, SimpleSupportStatement} from "@mdn/browser-compat-data" */

/** @type {CompatData} */
export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Chrome and Firefox are the first with both `dvh` and `:has()`, which styles/old-browser.css tests for. */
export const FLOOR = { safari: "15.4", safari_ios: "15.4", chrome: "108", firefox: "121" };

/** @typedef {{place: string, name: string, feature: Identifier}} Use A feature used with no fallback. */

const { compare } = new Intl.Collator("en", { numeric: true });

/** @type {(one: string, other: string) => boolean} */
const isAfter = (one, other) => compare(one.replace("≤", ""), other) > 0;

/**
 * @param {SimpleSupportStatement} support
 * @param {string} version
 */
const covers = (
  { version_added: added, version_removed: removed, flags, prefix, alternative_name },
  version,
) =>
  !(flags || prefix || alternative_name) &&
  Boolean(added && !isAfter(added, version)) &&
  !(removed && !isAfter(removed, version));

/**
 * @param {Identifier} feature
 * @param {Record<string, string>} browsers
 * @returns {string[]} Those of the browsers that lack it, such as "Safari 15.4".
 */
export function lackedBy(feature, browsers = FLOOR) {
  const support = Object.entries(feature.__compat?.support ?? {});
  return support
    .filter(
      ([id, statements]) => browsers[id] && ![statements].flat().some((each) => covers(each, browsers[id])),
    )
    .map(([id]) => `${Reflect.get(compat.browsers, id).name} ${browsers[id]}`);
}

/**
 * @param {Identifier | undefined} group
 * @param {...string} path
 * @returns {Identifier | undefined}
 */
export const lookUp = (group, ...path) =>
  path.reduce((found, name) => (found && Object.hasOwn(found, name) ? found[name] : undefined), group);
