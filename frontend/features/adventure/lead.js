/** What the Puzzles page shows of the adventure. */

import { readJson } from "../../lib/site.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { learnStars, stageAddress, stageStars, stagesWon } from "./standing.js";
import { drawStagePicture } from "./world-picture.js";

/** @type {import("./standing.js").Trail} */
const trail = readJson("trail");
const order = trail.worlds.flatMap((world) => world.stages);

export const adventureLead = {
  learn: learnStars,

  /** Nothing once every stage is won. */
  next() {
    const id = stageStars.upcoming(order);
    if (!id) return undefined;
    const world = trail.worlds.find(({ stages }) => stages.includes(id))?.title ?? "";
    const values = { number: formatNumber(order.indexOf(id) + 1), world };
    return {
      title: trail.stages[id].title,
      text: gettext("Adventure, stage %(number)s · %(world)s", values),
      address: stageAddress(id),
      picture: drawStagePicture(trail.stages[id].board),
      hasBegun: stageStars.latest !== "",
    };
  },

  /** Nothing until a stage is won. */
  standing() {
    const held = stageStars.all();
    const count = order.filter((id) => held.has(id)).length;
    return count ? stagesWon(count, formatNumber(order.length)) : "";
  },
};
