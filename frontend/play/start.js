/** Puts the game page together. It is playable when this returns, with no wait for the server. */

import { mountPanelLinks } from "../features/panels/panel-links.js";
import { replaceAddress } from "../lib/back.js";
import { find } from "../lib/dom.js";
import { loadModule } from "../lib/load.js";
import { SITE, storage } from "../lib/site.js";
import { gettext } from "../lib/text/gettext.js";
import { hasOtherRules } from "../lib/text/words.js";
import { Client } from "../sync/client.js";
import { Transport } from "../sync/transport.js";
import { mountEnding } from "./ending/ending.js";
import { Game } from "./game.js";
import { createActions } from "./input/actions.js";
import { mountControls } from "./input/controls.js";
import { mountDrag } from "./input/drag.js";
import { mountFirstDrag } from "./input/first-drag.js";
import { mountBoard } from "./input/game-board.js";
import { mountGameView } from "./input/game-view.js";
import { mountKeys } from "./input/keys.js";
import { mountTray } from "./input/tray.js";
import { mountKeepStorage } from "./keep-storage.js";
import { keepExtras } from "./kept-extras.js";
import { mountLifecycle } from "./lifecycle.js";
import { mountAnnouncer } from "./status/announcer.js";
import { mountBest } from "./status/best.js";
import { mountClock } from "./status/clock.js";
import { mountMessages } from "./status/messages.js";
import { mountScoreboard } from "./status/scoreboard.js";
import { mountSound } from "./status/sound.js";
import { mountToday } from "./status/today.js";

/** @import {Placement} from "../engine/rules/position.js" */
/** @import {Replica} from "../sync/replica.js" */
/** @import {Boot, Extras} from "../sync/types.js" */

/**
 * @param {Replica} replica
 * @param {Partial<Boot>} boot
 */
export function startGame(replica, boot) {
  const transport = new Transport(SITE);
  const game = new Game(new Client(storage, transport, replica, boot));
  const isServed = boot.session?.run === replica.id;
  if (isServed) keepExtras(game.client.store, replica.id, boot.extras);
  if (boot.extras?.take) game.client.store.note(replica.id, { challenge: location.pathname });
  if (boot.puzzle) {
    const { store } = game.client;
    store.note(replica.id, { puzzle: { ...store.notesOf(replica.id).puzzle, ...boot.puzzle } });
  }
  const board = mountBoard(game, find(".game .stage"));
  const slots = mountTray(game, find(".game .tray"));
  const actions = createActions(game, board);
  mountScoreboard(game);
  mountBest(game);
  mountControls(game, board, actions);
  for (const mount of [mountMessages, mountAnnouncer, mountSound, mountClock]) mount(game);
  mountEnding(game, loadPuzzles);
  mountToday(game);
  mountDrag(game, board, slots);
  mountKeys(game, board, actions);
  mountGameView(game);
  mountPanelLinks(game, find("dialog.panel"));
  mountLifecycle(game, transport);
  mountKeepStorage(game);
  game.emit({ type: "opened" });
  if (!game.run.setup) mountFirstDrag(game, board, slots);
  const { hash } = location;
  if (hash === "#afresh" || hash === "#new") replaceAddress(location.pathname + location.search);
  if (hash === "#afresh") game.emit({ type: "notice", notice: { kind: "erased" } });
  if (hash === "#new" && game.run.started) game.newGame();
  if (hasOtherRules(replica)) {
    const text = gettext(
      "These rules came in a file, and differ from this site’s game of that name. Their scores are kept apart.",
    );
    game.emit({ type: "notice", notice: { kind: "onward", text, address: "", label: "" } });
  }
  const notice = storage.get("notice");
  storage.remove("notice");
  if (notice) game.emit({ type: "notice", notice });
  transport.start();

  const wasPlayed = game.run.line.length > 0;
  let isPuzzlesAsked = false;
  function loadPuzzles() {
    if (isPuzzlesAsked) return;
    isPuzzlesAsked = true;
    /** @param {Placement} placement */
    const showFirstDrag = (placement) => mountFirstDrag(game, board, slots, placement);
    const sayMissing = () =>
      game.run.setup && game.emit({ type: "said", text: gettext("The puzzle’s goal could not be loaded.") });
    loadModule(() => import("../features/puzzles/screen.js"), sayMissing).then(({ mountPuzzles }) =>
      mountPuzzles(game, { board, slots, showFirstDrag, wasPlayed }),
    );
  }
  game.on(({ type }) => game.run.setup && type === "opened" && loadPuzzles());
  if (game.run.setup) loadPuzzles();

  /** @param {Extras | undefined} extras */
  function add(extras) {
    if (!extras) return;
    loadModule(() => import("./extras.js")).then(({ showExtras }) => showExtras(game, extras));
  }
  add(boot.extras);
  if (!isServed) add(game.extras);
  game.on(({ type }) => type === "restarted" && add(game.extras));
  addEventListener("htmx:afterSwap", () => {
    const run = document.querySelector("[data-watched-run]")?.getAttribute("data-watched-run");
    if (run) add({ run, isWatched: true });
  });
}
