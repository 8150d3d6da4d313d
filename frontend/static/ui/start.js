/** Puts the game page together. It is playable when this returns, with no wait for the server. */

import { Client } from "../sync/client.js";
import { Link } from "../sync/link.js";
import { mountAnnouncer } from "./announcer.js";
import { mountBoard } from "./board.js";
import { mountClock } from "./clock.js";
import { mountControls } from "./controls.js";
import { mountDrag } from "./drag.js";
import { mountEffects } from "./effects.js";
import { Game } from "./game.js";
import { mountGameView } from "./game-view.js";
import { mountKeys } from "./keys.js";
import { mountLifecycle } from "./lifecycle.js";
import { mountMessages } from "./messages.js";
import { mountPanelLinks } from "./panel-links.js";
import { mountScoreboard } from "./scoreboard.js";
import { SITE, storage } from "./site.js";
import { mountSound } from "./sound.js";
import { mountTray } from "./tray.js";

/** @import {Replica} from "../sync/replica.js" */
/** @import {Boot, Occasion} from "../sync/types.js" */

/**
 * @param {Replica} replica
 * @param {Partial<Boot>} boot
 */
export function startGame(replica, boot) {
  const link = new Link(SITE);
  const game = new Game(new Client(storage, link, replica, boot));
  const views = [mountBoard, mountTray, mountScoreboard, mountControls, mountMessages, mountAnnouncer];
  const senses = [mountEffects, mountSound, mountClock];
  const inputs = [mountDrag, mountKeys, mountGameView, mountPanelLinks];
  for (const mount of [...views, ...senses, ...inputs]) mount(game);
  mountLifecycle(game, link);
  game.emit({ type: "opened" });
  if (location.hash === "#afresh") {
    history.replaceState(null, "", location.pathname + location.search);
    game.emit({ type: "notice", notice: { kind: "afresh" } });
  }
  link.start();

  /** @param {Occasion} occasion */
  const add = (occasion) =>
    import("./together/occasion.js").then(({ showOccasion }) => showOccasion(game, occasion));
  if (boot.extras) add(boot.extras);
  addEventListener("htmx:afterSwap", () => {
    const run = document.querySelector("[data-watched-run]")?.getAttribute("data-watched-run");
    if (run) add({ run, isWatched: true });
  });
}
