/** Above the board, in place of the score: the gems still wanted, and the stars that a win could still earn. */

import { drawThing } from "../../../board/things/art.js";
import { afterPaint } from "../../../lib/after-paint.js";
import { create, EASE_OUT, find, setAttributes, setText, wantsMotion } from "../../../lib/dom.js";
import { createIcon } from "../../../lib/icon.js";
import { formatNumber, ngettext } from "../../../lib/text/gettext.js";
import { gemsOf, starsInReach } from "./standing.js";
import { gemsToGo, starsText } from "./words.js";

/** @import {Game} from "../../../play/game.js" */

const CHANGES = ["opened", "undone", "restarted", "replaced"];

/** @param {string} className */
export function createStars(className) {
  const row = create("span", className);
  row.append(...[1, 2, 3].map(() => createIcon("star")));
  return row;
}

/**
 * @param {Game} game
 * @returns {HTMLElement} The gem beside the count, to which the others fly.
 */
export function mountGoal(game) {
  const row = create("div", "stage-goal");
  const [pace, wanted] = ["stage-pace", "stage-gems"].map((name) => create("div", name, "", { role: "img" }));
  const [stars, bar, moves] = [createStars("stage-stars"), create("span", "stage-bar"), create("small")];
  const [gem, count, fill] = [create("span", "stage-gem"), create("b"), bar.appendChild(create("i"))];
  gem.append(drawThing("gem"));
  pace.append(stars, bar, moves);
  wanted.append(gem, count);
  row.append(pace, wanted);
  find(".stats").before(row);

  function draw() {
    const [{ left }, reach] = [gemsOf(game.run), starsInReach(game.run)];
    setText(count, formatNumber(left));
    setAttributes(wanted, { "aria-label": gemsToGo(left), "data-gems-left": left });
    setAttributes(pace, { "aria-label": starsText(reach), "data-stars": reach.stars });
    setText(moves, reach.moves ? ngettext("%(count)s move", "%(count)s moves", reach.moves) : "");
    fill.style.transform = `scaleX(${reach.share})`;
    for (const [index, star] of [...stars.children].entries()) {
      const isLost = index >= reach.stars && star.hasAttribute("data-earned");
      setAttributes(star, { "data-earned": index < reach.stars });
      if (isLost && wantsMotion())
        star.animate(
          { transform: ["scale(1.8) rotate(-30deg)", "none"] },
          { duration: 500, easing: EASE_OUT },
        );
    }
  }

  game.on(({ type }) => {
    // A move is followed at once by news of its saving, in the same frame.
    if (type === "placed" || type === "status") afterPaint(draw);
    else if (CHANGES.includes(type)) draw();
  });
  draw();
  return gem;
}
