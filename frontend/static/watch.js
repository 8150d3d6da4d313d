/** A shared run: live while it is played, and a replay once it has ended or been left. */

import { Story } from "./coach/story.js";
import { buildEdition } from "./rules/edition.js";
import { find, setAttributes, setText } from "./ui/dom.js";
import { drawChart } from "./ui/review/chart.js";
import { Replay } from "./ui/review/replay.js";
import { readJson } from "./ui/site.js";
import { followFeed } from "./ui/together/feed.js";
import { figure } from "./ui/words.js";

/** @import {Position} from "./rules/position.js" */

const { rules, first } = readJson("boot");
const edition = buildEdition(rules);
const view = find(".replay");
let shown = "";

/** @param {Position} position */
const stillOf = (position) => Object.assign(new Story(edition, 0, []), { positions: [position] });

const replay = new Replay(edition, stillOf(first.position));
replay.onShow = () => {
  const [{ placements }] = replay.story.positions;
  if (view.hasAttribute("data-live")) setText(find(".replay-place"), `${figure(placements)} placed`);
};

/** @param {Story} story */
function tell(story, isLive = false) {
  setAttributes(view, { "data-live": isLive });
  replay.story = story;
  drawChart(find(".timeline"), story);
  replay.goTo(Infinity);
}

/** @param {{gone?: boolean, position: Position, live: boolean, seq: number}} state */
async function show({ gone, position, live, seq }) {
  const wanted = `${seq} ${live}`;
  if (gone) view.remove();
  if (gone || wanted === shown) return;
  shown = wanted;
  tell(stillOf(position), true);
  if (live) return;
  const log = await fetch("moves/")
    .then((response) => response.json())
    .catch(() => null);
  if (wanted !== shown || !view.isConnected) return;
  if (log) tell(new Story(edition, log.seed, log.commands));
  else shown = ""; // The next frame asks again.
}

show(first);
followFeed(find("main").dataset.watchFeed ?? "", find("main"), ({ data }) => show(data));
