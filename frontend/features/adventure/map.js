/** The adventure's map, which opens at where the player is. */

import { MOST_STARS } from "../../engine/rules/stars.js";
import { create, find, findAll, setAttributes } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { followMap } from "../../lib/live-map.js";
import { readJson } from "../../lib/site.js";
import { formatNumber, ngettext } from "../../lib/text/gettext.js";
import { learnStars, stageStars, stagesWon } from "./standing.js";
import { drawTrail } from "./trail.js";
import { drawStagePicture, drawWorldPicture } from "./world-picture.js";

/** @type {import("./standing.js").Trail} */
const trail = readJson("trail");
const order = trail.worlds.flatMap((world) => world.stages);
const [links, sections] = [findAll("a[data-stage]"), findAll(".world")];
let shown = "";

/** @type {(element: HTMLElement, ids: string[], held: Map<string, number>) => void} */
function showTally(element, ids, held) {
  const stars = ids.reduce((sum, id) => sum + (held.get(id) ?? 0), 0);
  const total = formatNumber(ids.length * MOST_STARS);
  const figures = create("span", "", `${formatNumber(stars)} / ${total}`, {
    "aria-hidden": "true",
    dir: "ltr",
  });
  const words = ngettext("%(count)s of %(total)s stars", "%(count)s of %(total)s stars", stars, { total });
  element.replaceChildren(figures, create("span", "unseen", words));
}

/** @type {(link: HTMLElement, stars: number, isNext: boolean) => void} */
function showStage(link, stars, isNext) {
  setAttributes(link, { "data-stars": `${stars}`, "aria-current": isNext && "step" });
  find(".stage-name", link).classList.toggle("unseen", !isNext);
  link.querySelector(".stage-stars")?.remove();
  if (!stars) return;
  const row = create("span", "stage-stars");
  for (let star = 0; star < MOST_STARS; star++) {
    const icon = createIcon("star");
    setAttributes(icon, { "data-earned": star < stars });
    row.append(icon);
  }
  link.append(row);
  row.append(create("span", "unseen", ngettext("%(count)s star", "%(count)s stars", stars)));
}

function show() {
  const [held, upcoming] = [stageStars.all(), stageStars.upcoming(order)];
  const state = JSON.stringify([upcoming, ...held]);
  if (state === shown) return;
  shown = state;
  for (const [index, id] of order.entries()) showStage(links[index], held.get(id) ?? 0, id === upcoming);
  for (const [index, world] of trail.worlds.entries()) {
    const [section, won] = [sections[index], world.stages.map((id) => held.has(id))];
    const [count, total] = [won.filter(Boolean).length, formatNumber(won.length)];
    setAttributes(section, { "data-won": `${count}`, "data-done": count === won.length });
    showTally(find(".star-tally > span", section), world.stages, held);
    const frame = find(".world-frame", section);
    frame.replaceChildren(
      drawWorldPicture(world, won),
      ...(count === won.length ? [createIcon("crown")] : []),
    );
    setAttributes(frame, { "aria-label": stagesWon(count, total) });
  }
  showTally(find("[data-all-stars]"), order, held);
  drawTrail(sections);
}

function goToPlayer() {
  const here =
    document.querySelector("a[data-stage][aria-current]") ?? links[order.indexOf(stageStars.latest)];
  const { top = 0, bottom = 0 } = here?.getBoundingClientRect() ?? {};
  if (top < 0 || bottom > innerHeight * 0.8) here?.scrollIntoView({ block: "center" });
}

export function mountMap() {
  for (const [index, id] of order.entries())
    find(".token", links[index]).prepend(drawStagePicture(trail.stages[id].board));
  followMap({ learn: learnStars, show, keys: /^stage-/, knowsNothing: stageStars.all().size === 0 });
  new ResizeObserver(() => drawTrail(sections)).observe(find(".worlds"));
  goToPlayer();
  // Back puts the page where it was left, which may be far from the stage that is next by now.
  addEventListener("pageshow", () => requestAnimationFrame(goToPlayer));
}
