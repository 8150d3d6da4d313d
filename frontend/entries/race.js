/** A room's own page: its lobby, the view for watchers, the host's controls and the results. */

import { followFeed } from "../features/feeds/index.js";
import { enhance } from "../features/panels/documents.js";
import { keepAwake } from "../features/race/keep-awake.js";
import { enableInPlaceForms } from "../features/race/room/in-place-forms.js";
import { saveTypedName } from "../features/race/room/name.js";
import { enableOptions } from "../features/race/room/options.js";
import { nameRounds, roomClock, showSections } from "../features/race/room/page.js";
import { Roster } from "../features/race/room/roster.js";
import { forgetSeat, gameAddress, rememberSeat } from "../features/race/room-seat.js";
import { followPlayers } from "../features/switching/index.js";
import { find, setText } from "../lib/dom.js";
import { sendWaitingMoves } from "../lib/waiting-moves.js";

/** The page around the live parts is drawn for a host or not, and for someone with a seat or not. */
const roleIn = (sections = "") => `${["host", "seat"].map((role) => sections.split(" ").includes(role))}`;

/** One at a time, so that a phone needs one connection. The body is read so that all of it reaches the cache. */
async function prefetch() {
  const { content } = /** @type {HTMLTemplateElement} */ (find("#game-files"));
  for (const link of content.querySelectorAll("link")) {
    await fetch(link.getAttribute("href") ?? "")
      .then((response) => response.blob())
      .catch(() => {});
  }
}

const root = find(".race");
const showTime = roomClock(find(".race-clock"));
const list = root.querySelector("ul.roster");
const roster = list && new Roster(/** @type {HTMLElement} */ (list));
const wantsControls = Boolean(roster) && new URLSearchParams(location.search).has("controls");
const address = location.pathname;
const hasSeat = (root.dataset.sections ?? "").split(" ").includes("seat");
let isLeaving = false;

enhance(document.body);
enableInPlaceForms();
if (roster) enableOptions(root);
sendWaitingMoves();
followPlayers();
prefetch();
followFeed(root.dataset.raceFeed ?? "", root, ({ parts, data, now }) => {
  const hasNewRole = "sections" in parts && roleIn(parts.sections) !== roleIn(root.dataset.sections);
  // A host who has come from their game stays here, but a new round takes them to it.
  const hasGame = data.playsNext || (data.plays && !(wantsControls && root.dataset.phase === "racing"));
  // For a racer, this same address is now their game. A form on its way brings the new page by itself.
  if (!isLeaving && (hasGame || (hasNewRole && !find("#race-form[aria-busy]")))) {
    isLeaving = true;
    saveTypedName(/** @type {HTMLFormElement} */ (find("#race-form"))).then(() =>
      location.replace(data.playsNext ? gameAddress(address) : address),
    );
  }
  if (isLeaving) return;
  const isOn = data.phase !== "finished";
  keepAwake(isOn);
  if (isOn && hasSeat) rememberSeat(address);
  else forgetSeat(address);
  showSections(root, parts.sections);
  showTime(root, data, now);
  nameRounds(root, data);
  setText(find("h1"), data.title ?? root.dataset.untitled ?? "");
  roster?.update(parts.players);
}).then(() => keepAwake(false));
