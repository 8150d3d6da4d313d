/**
 * How the other rules reach things.js, which fills this in as it loads. Only the game page's first bundle goes without
 * that file, and fetches it with `loadThingRules` before it touches a run that has things.
 */

/** @import {handAmongThings, carriedBy, landAmongThings, readThings} from "./things.js" */

export const thingRules =
  /** @type {{read: typeof readThings, hand: typeof handAmongThings, carried: typeof carriedBy, land: typeof landAmongThings}} */ ({});
