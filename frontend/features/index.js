/** The features of the game page. Each is in its first bundle, so an index.js loads all that it can later. */

export { daily } from "./daily/index.js";
export { keyOffer } from "./key-offer/index.js";
export { otherGames } from "./other-games/index.js";
export { panels } from "./panels/index.js";
export { puzzles } from "./puzzles/index.js";
export { race } from "./race/index.js";
export { share } from "./share/index.js";
