/** Text for players, in their language. With no catalogue it is English, and Intl is never loaded. */

/**
 * @typedef {Record<string, string | number>} Values For the `%(name)s` placeholders.
 * @typedef {Partial<Record<Intl.LDMLPluralRule, string>>} PluralForms
 *
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {Record<string, string | PluralForms>} messages By `keyOf` their English.
 * @property {string[]} [parts] The lazy bundles whose messages are in files of their own.
 */

const CONTEXT_SEPARATOR = "\u0004";

/** @type {Map<string, string | PluralForms>} */
let translations = new Map();
/** @type {Intl.PluralRules | undefined} */
let pluralRules;
/** @type {Intl.NumberFormat | undefined} */
let numberFormat;

/**
 * A short hash (FNV-1a), the same as in blockfit_site/catalogues/browser.py.
 * @param {string} text
 */
export function keyOf(text) {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36).padStart(5, "0").slice(-5);
}

/** @param {string} text */
const lookUp = (text) => (translations.size > 0 ? translations.get(keyOf(text)) : undefined);

/** @param {Catalogue} catalogue */
export function useCatalogue({ language, messages }) {
  translations = new Map(Object.entries(messages));
  pluralRules = new Intl.PluralRules(language);
  numberFormat = new Intl.NumberFormat(language, { numberingSystem: "latn" });
}

/**
 * Gives what fetches a lazy bundle's messages, and rejects if they do not come.
 * @param {Catalogue} catalogue
 */
function partLoader({ language, parts = [] }) {
  const missing = new Set(parts);
  return async (/** @type {string} */ part) => {
    if (!missing.has(part)) return;
    const response = await fetch(new URL(`catalogues/${language}.${part}.json`, import.meta.url));
    if (!response.ok) throw new TypeError(`The messages of ${part} were not served`);
    for (const [key, found] of Object.entries(await response.json())) translations.set(key, found);
    missing.delete(part);
  };
}

// biome-ignore lint/style/noRestrictedGlobals: a page loads its catalogue there, ahead of every module.
const page = /** @type {{blockfitCatalogue?: Catalogue, blockfitMessagesFor?: unknown}} */ (globalThis);
if (page.blockfitCatalogue) {
  useCatalogue(page.blockfitCatalogue);
  // lib/load.js has each lazy bundle wait for this.
  page.blockfitMessagesFor = partLoader(page.blockfitCatalogue);
}

/** @param {number} number A whole number, to be written with separators. */
export const formatNumber = (number) =>
  numberFormat?.format(number) ?? `${number}`.replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * As in Python, `%%` is a percent sign in a message that is given values.
 * @param {string} text
 * @param {Values} [values]
 */
const fill = (text, values) =>
  values ? text.replace(/%%|%\((\w+)\)s/g, (mark, name) => (name ? `${values[name] ?? mark}` : "%")) : text;

/** @param {string} key */
function translationOf(key) {
  const found = lookUp(key);
  return typeof found === "string" ? found : "";
}

/** @type {(message: string, values?: Values) => string} */
export const gettext = (message, values) => fill(translationOf(message) || message, values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const pgettext = (context, message, values) =>
  fill(translationOf(context + CONTEXT_SEPARATOR + message) || message, values);

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count Chooses the form, and fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values) {
  const forms = lookUp(singular);
  const form = typeof forms === "object" && (forms[pluralRules?.select(count) ?? "other"] || forms.other);
  return fill(form || (count === 1 ? singular : plural), { count: formatNumber(count), ...values });
}
