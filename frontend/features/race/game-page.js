/** All that a racer's game page loads late, in one file that the room's page can fetch ahead. */

import { replaceAddress } from "../../lib/back.js";
import { showPastRace, showRace } from "./racing.js";

export { untilRaceStarts } from "./room-start.js";

/**
 * @param {import("../../play/game.js").Game} game
 * @param {import("../../sync/types.js").Extras} extras
 */
export function mount(game, { address, race, raceResult }) {
  if (address) replaceAddress(address);
  if (race && address) showRace(game, address, race);
  if (raceResult) showPastRace(game, raceResult);
}
