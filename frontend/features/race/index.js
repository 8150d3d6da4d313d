/** Races. A racer's page may open during the countdown, before it has a run. */

import { loadFile, loadModule } from "../../lib/load.js";
import { gettext } from "../../lib/text/gettext.js";
import { pageRequestedAt } from "../../play/kept-extras.js";
import { mountLate, SET_GAME, titled } from "../../play/kind.js";

function load() {
  const styles = loadFile("features/race/game-page.css");
  return /** @type {const} */ ([loadModule(() => import("./game-page.js")), styles]);
}

/** @type {import("../../play/types.js").Feature} */
export const race = {
  open: ({ start }) => start && load()[0].then(({ untilRaceStarts }) => untilRaceStarts(start)),
  age({ race, address, ...rest }, keptAt) {
    if (!race) return undefined;
    const left = race.left - pageRequestedAt() + keptAt;
    return left > performance.now()
      ? { ...rest, address, race: { ...race, left }, live: race }
      : { ...rest, raceResult: address };
  },
  offline: { race: () => loadModule(() => import("./offline.js")) },
  kind: {
    ...SET_GAME,
    claims: ({ replica }) => replica.summary.kind === "race",
    mount: ({ game }, extras) => extras && mountLate(game, extras, ...load()),
    question(game, action, isByKey) {
      if (action !== "new" || !game.extras?.race) return SET_GAME.question(game, action, isByKey);
      const cost = gettext("The race goes on without you, and its clock does not stop.");
      return [gettext("Leave the race?"), cost, gettext("New game")];
    },
    // Translators: A noun: the kind of game, shown after the name of its edition.
    title: titled(gettext("Race")),
  },
};
