/** Fetches the rules that only a run with things needs. */

import { thingRules } from "../engine/rules/thing-rules.js";
import { moduleLoader } from "./module-loader.js";

/** @import {Setup} from "../engine/rules/setup.js" */

/** @param {Setup | null} [setup] */
export const lacksRulesFor = (setup) => setup?.things && !thingRules.land;

/** @param {() => void} [onTrouble] */
export const loadThingRules = (onTrouble) =>
  moduleLoader.load(() => import("../engine/rules/things.js"), onTrouble);
