/** The game page. It is playable by the time this module returns, with no wait for the server. */

import { Client } from "./sync/client.js";
import { Link } from "./sync/link.js";
import { resumeRun } from "./sync/resume.js";
import { Shelf } from "./sync/shelf.js";
import { mountAnnouncer } from "./ui/announcer.js";
import { mountBoard } from "./ui/board.js";
import { mountClock } from "./ui/clock.js";
import { mountControls } from "./ui/controls.js";
import { mountDrag } from "./ui/drag.js";
import { mountEffects } from "./ui/effects.js";
import { Game } from "./ui/game.js";
import { mountGameView } from "./ui/game-view.js";
import { mountKeys } from "./ui/keys.js";
import { mountLifecycle } from "./ui/lifecycle.js";
import { mountMessages } from "./ui/messages.js";
import { mountPanelLinks } from "./ui/panel-links.js";
import { mountScoreboard } from "./ui/scoreboard.js";
import { readJson, SITE, storage } from "./ui/site.js";
import { mountSound } from "./ui/sound.js";
import { mountTray } from "./ui/tray.js";

const link = new Link(SITE);
const boot = readJson("boot");
const replica = resumeRun(new Shelf(storage), boot, Date.now() - performance.now());
const game = new Game(new Client(storage, link, replica, boot));

const views = [mountBoard, mountTray, mountScoreboard, mountControls, mountMessages, mountAnnouncer];
const senses = [mountEffects, mountSound, mountClock];
const inputs = [mountDrag, mountKeys, mountGameView, mountPanelLinks];
for (const mount of [...views, ...senses, ...inputs]) mount(game);
mountLifecycle(game, link);
game.emit({ type: "opened" });
link.start();
