/** Puts the game page together. It is playable when this returns, with no wait for the server. */

import { features } from "../features/index.js";
import { replaceAddress, runBeforeReload } from "../lib/back.js";
import { find } from "../lib/dom.js";
import { loadFile, loadModule } from "../lib/load.js";
import { PLAYER, SITE, storage } from "../lib/site.js";
import { hasOtherRules } from "../lib/text/words.js";
import { Client } from "../sync/client.js";
import { lacksRulesFor, loadThingRules } from "../sync/load-thing-rules.js";
import { resumeRun } from "../sync/resume.js";
import { RunStore } from "../sync/run-store.js";
import { Transport } from "../sync/transport/transport.js";
import { mountEnding } from "./ending/ending.js";
import { Game } from "./game.js";
import { mountGameView } from "./game-view.js";
import { createActions } from "./input/actions.js";
import { mountControls } from "./input/controls.js";
import { mountDrag } from "./input/drag.js";
import { mountFirstDrag } from "./input/first-drag.js";
import { mountBoard } from "./input/game-board.js";
import { mountKeys } from "./input/keys.js";
import { mountTray } from "./input/tray.js";
import { keeping, pageRequestedAt } from "./kept-extras.js";
import { mountLifecycle } from "./lifecycle.js";
import { mountAnnouncer } from "./status/announcer.js";
import { mountBest } from "./status/best.js";
import { mountClock } from "./status/clock.js";
import { mountMessages } from "./status/messages.js";
import { mountScoreboard } from "./status/scoreboard.js";
import { loadReactions, mountSound } from "./status/sound.js";

/** @import {Replica} from "../sync/replica.js" */
/** @import {Boot, Notice} from "../sync/types.js" */
/** @import {Page} from "./types.js" */

/** @param {any} boot What the page carries. With a session, the game is playable as soon as this is called. */
export async function openGame(boot) {
  const askedAt = pageRequestedAt();
  if (lacksRulesFor(boot.session?.setup)) await loadThingRules();
  if (boot.session) return startGame(resumeRun(new RunStore(storage), boot, askedAt, runBeforeReload), boot);
  const opening =
    features.map(({ open }) => open?.(boot)).find(Boolean) ??
    loadModule(() => import("./offline.js")).then(({ runToOpen }) => runToOpen(boot, features));
  startGame(...(await opening));
}

/** @param {Notice} notice */
async function showNotice(notice) {
  const [notices] = await Promise.all([
    loadModule(() => import("./status/notices.js")),
    loadFile("play/status/notice.css"),
  ]);
  notices.showNotice(notice);
}

/**
 * @param {Replica} replica
 * @param {Partial<Boot>} boot
 */
function startGame(replica, boot) {
  const transport = new Transport(SITE, PLAYER);
  const client = new Client(storage, transport, replica, boot);
  const game = new Game(client, features);
  if (boot.session?.run === replica.id && (boot.extras || game.extras)) game.note(keeping(boot.extras));
  const board = mountBoard(game, find(".game .stage"), loadReactions);
  const slots = mountTray(game, find(".game .tray"));
  /** @type {Page} */
  const page = { game, board, slots, showFirstDrag: (move) => mountFirstDrag(game, board, slots, move) };
  const actions = createActions(page);
  mountScoreboard(game);
  mountBest(game);
  mountControls(game, board, actions);
  for (const mount of [mountMessages, mountAnnouncer, mountSound, mountClock]) mount(game);
  game.on((event) => event.type === "notice" && showNotice(event.notice));
  mountEnding(page, client, features);
  mountDrag(game, board, slots);
  mountKeys(game, board, actions);
  mountGameView(game);
  mountLifecycle(game, client, transport);
  for (const { start } of features) start?.(page, boot);
  const mounted = new WeakSet();
  game.on(({ type }) => {
    if (type !== "opened" || mounted.has(game.replica)) return;
    mounted.add(game.replica);
    game.kind.mount?.(page, boot.extras?.run === game.replica.id ? boot.extras : game.extras);
  });
  game.open();
  if (!game.kind.guidance) mountFirstDrag(game, board, slots);
  const { hash } = location;
  if (hash === "#afresh" || hash === "#new") replaceAddress(location.pathname + location.search);
  if (hash === "#afresh") game.notify({ kind: "erased" });
  if (hash === "#new" && game.run.started) game.kind.newGame(game);
  if (hasOtherRules(replica)) game.notify({ kind: "other-rules" });
  const notice = storage.get("notice");
  storage.remove("notice");
  if (notice) game.notify(notice);
  transport.start();
}
