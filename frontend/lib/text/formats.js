/** Percentages, dates, lists and runs of sentences, as the page's language writes them. */

import { pgettext } from "./gettext.js";

// The words are also tested with no page.
const language = globalThis.document?.documentElement.lang || "en";
/** The server writes Western digits in every language, and the day before the month in English. */
const locale = `${language === "en" ? "en-GB" : language}-u-nu-latn`;

/** @type {(fraction: number, decimals?: number) => string} */
export const formatPercent = (fraction, decimals = 0) =>
  fraction.toLocaleString(locale, { style: "percent", minimumFractionDigits: decimals });

/** @param {Intl.DateTimeFormatOptions} options */
export const dateFormat = (options) => new Intl.DateTimeFormat(locale, options);

/** @param {string[]} items English does without Intl, whose first use would delay a move. */
export const formatList = (items) =>
  language === "en" ? items.join(", ") : new Intl.ListFormat(locale, { style: "narrow" }).format(items);

/** @param {string[]} items Which may have commas of their own. */
export const formatLongList = ([first = "", ...rest]) =>
  rest.reduce(
    // Translators: Joins the items of a list, where each item has commas of its own.
    (items, next) => pgettext("list", "%(items)s; %(next)s", { items, next }),
    first,
  );

/** @param {unknown[]} sentences Empty ones are left out. A full-width stop has its own space. */
export const joinSentences = (sentences) =>
  sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** @param {string} name In any script. The marks keep it from reordering the sentence around it. */
export const isolate = (name) => `\u2068${name}\u2069`;
