/** A room's own page: its lobby, the view for watchers, the host's controls and the results. */

import { find, findAll } from "./ui/dom.js";
import { enhance } from "./ui/panels/documents.js";
import { followFeed } from "./ui/together/feed.js";
import { enableInPlaceForms } from "./ui/together/in-place-forms.js";
import { enableOptions } from "./ui/together/room-options.js";
import { nameRounds, roomClock, showSections } from "./ui/together/room-page.js";
import { Roster } from "./ui/together/roster.js";
import { sendWaitingMoves } from "./ui/waiting-moves.js";

/** The page around the live parts is drawn for a host or not, and for someone with a seat or not. */
const roleIn = (sections = "") => `${["host", "seat"].map((role) => sections.split(" ").includes(role))}`;

/** Safari ignores these links. The body is read so that all of it reaches the cache. */
function prefetch() {
  for (const link of /** @type {HTMLLinkElement[]} */ (findAll("link[rel=prefetch]"))) {
    if (link.relList.supports("prefetch")) return;
    fetch(link.href)
      .then((response) => response.blob())
      .catch(() => {});
  }
}

const root = find(".race");
const showTime = roomClock(find(".race-clock"));
const list = root.querySelector("ul.roster");
const roster = list && new Roster(/** @type {HTMLElement} */ (list));
const wantsControls = Boolean(roster) && new URLSearchParams(location.search).has("controls");
let isLeaving = false;

enhance(document.body);
enableInPlaceForms();
if (roster) enableOptions(root);
sendWaitingMoves();
prefetch();
followFeed(root.dataset.raceFeed ?? "", root, ({ parts, data, now }) => {
  const hasNewRole = "sections" in parts && roleIn(parts.sections) !== roleIn(root.dataset.sections);
  // A host who has come from their game stays here, but a new round takes them to it.
  const hasGame = data.plays && !(wantsControls && root.dataset.phase === "racing");
  // For a racer, this same address is now their game. A form on its way brings the new page by itself.
  if (!isLeaving && (hasGame || (hasNewRole && !find("#race-form[aria-busy]")))) {
    isLeaving = true;
    location.replace(location.pathname);
  }
  if (isLeaving) return;
  showSections(root, parts.sections);
  showTime(root, data, now);
  nameRounds(root, data);
  roster?.update(parts.players);
});
