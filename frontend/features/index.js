/** The features of the game page. Each is in its first bundle, so an index.js loads all that it can later. */

import { stage } from "./adventure/stage/index.js";
import { daily } from "./daily/index.js";
import { keyOffer } from "./key-offer/index.js";
import { matches } from "./matches/index.js";
import { otherGames } from "./other-games/index.js";
import { panels } from "./panels/index.js";
import { puzzles } from "./puzzles/index.js";
import { race } from "./race/index.js";
import { share } from "./share/index.js";

/** @type {import("../play/types.js").Feature[]} */
export const features = [daily, keyOffer, matches, otherGames, panels, stage, puzzles, race, share];
