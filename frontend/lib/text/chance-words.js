/** A chance in words. One that is neither impossible nor certain is never rounded to look so. */

import { formatPercent } from "./formats.js";
import { gettext } from "./gettext.js";

/** @param {number} chance */
export function chanceText(chance) {
  // Translators: Stands for a percentage in the sentences about risk and chance.
  if (chance > 0 && chance < 0.001) return gettext("under %(percent)s", { percent: formatPercent(0.001, 1) });
  // Translators: Stands for a percentage in the sentences about risk and chance.
  if (chance > 0.99 && chance < 1) return gettext("over %(percent)s", { percent: formatPercent(0.99) });
  return formatPercent(chance, chance > 0 && chance < 0.1 ? 1 : 0);
}
