/** A stage of the adventure. All but its claim comes with its screen. */

import { loadFile, loadModule } from "../../../lib/load.js";
import { SOLO } from "../../../play/kind.js";

/** @type {import("../../../play/types.js").Kind} */
const kind = {
  ...SOLO,
  claims: ({ run }) => Boolean(run.setup?.stage ?? run.position.things),
  mount: (page) =>
    Promise.all([
      loadModule(() => import("./screen.js")),
      loadFile("features/adventure/stage/stage.css"),
    ]).then(([{ mountStage }]) => mountStage(page, kind)),
  // Until then, only a game on an empty board could be started.
  newGame() {},
  title: ({ notes }) => notes.puzzle?.title ?? "",
  guidance: () => "",
  keepsScore: false,
  hasOwnAddress: true,
};

/** @type {import("../../../play/types.js").Feature} */
export const stage = { kind };
