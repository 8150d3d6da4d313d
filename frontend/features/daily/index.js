/** The daily game. Help keeps a first try off the day's board, so it asks first. */

import { loadFile, loadModule } from "../../lib/load.js";
import { gettext } from "../../lib/text/gettext.js";
import { mountLate, SET_GAME, titled } from "../../play/kind.js";
import { medalEnding } from "./medal.js";
import { mountToday } from "./today.js";

/** @type {import("../../play/types.js").Feature} */
export const daily = {
  start: ({ game }) => mountToday(game),
  age: ({ nextDaily, ...rest }, keptAt) =>
    nextDaily && { ...rest, nextDaily: { ...nextDaily, in: nextDaily.in - Date.now() + keptAt } },
  offline: { daily: () => loadModule(() => import("./offline.js")) },
  kind: {
    ...SET_GAME,
    claims: ({ replica }) => replica.summary.kind === "daily",
    mount: ({ game }, extras) =>
      extras &&
      mountLate(
        game,
        extras,
        loadModule(() => import("./game-page.js")),
        loadFile("features/daily/game-page.css"),
      ),
    ending: medalEnding,
    question(game, action, isByKey) {
      if (action === "new" || !game.replica.isPostable) return SET_GAME.question(game, action, isByKey);
      const [title, answer] = {
        undo: [gettext("Undo this move?"), gettext("Undo")],
        hint: [gettext("Take a hint?"), gettext("Hint")],
        restart: [gettext("Restart this game?"), gettext("Restart")],
      }[action];
      const cost = gettext("This is your first try at the daily game. Its score could no longer be ranked.");
      return [title, cost, answer];
    },
    // Translators: A noun: the kind of game, shown after the name of its edition.
    title: titled(gettext("Daily")),
  },
};
