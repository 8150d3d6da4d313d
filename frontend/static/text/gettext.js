/** Text for players, in their language. With no catalogue it is English, and Intl is never loaded. */

/**
 * @typedef {Record<string, string | number>} Values For the `%(name)s` placeholders.
 * @typedef {Partial<Record<Intl.LDMLPluralRule, string>>} PluralForms
 * @typedef {{language: string, messages: Record<string, string | PluralForms>}} Catalogue
 */

const CONTEXT_SEPARATOR = "\u0004";

/** @type {Map<string, string | PluralForms>} */
let translations = new Map();
/** @type {Intl.PluralRules | undefined} */
let pluralRules;
/** @type {Intl.NumberFormat | undefined} */
let numberFormat;

/** @param {Catalogue} catalogue */
export function useCatalogue({ language, messages }) {
  translations = new Map(Object.entries(messages));
  pluralRules = new Intl.PluralRules(language);
  numberFormat = new Intl.NumberFormat(language);
}

// biome-ignore lint/style/noRestrictedGlobals: a page loads its catalogue there, ahead of every module.
const { blockfitCatalogue } = /** @type {{blockfitCatalogue?: Catalogue}} */ (globalThis);
if (blockfitCatalogue) useCatalogue(blockfitCatalogue);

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
  const found = translations.get(key);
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
  const forms = translations.get(singular);
  const form = typeof forms === "object" && (forms[pluralRules?.select(count) ?? "other"] || forms.other);
  return fill(form || (count === 1 ? singular : plural), { count: formatNumber(count), ...values });
}
