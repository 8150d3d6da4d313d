/** A round that is a puzzle. Under the tray are Restart, what a solution is worth, and the clock. */

import { create, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";

// game/together/race/store/puzzles.py has the same.
const [MOST_POINTS, RETRY_COST, LEAST_POINTS] = [100, 10, 50];

/**
 * @param {import("../../play/game.js").Game} game
 * @param {HTMLElement} strip
 * @param {HTMLElement} clock
 */
export function showPuzzleRound(game, strip, clock) {
  const { replica } = game;
  const restart = create("button", "quiet", gettext("Restart"), { type: "button" });
  restart.prepend(createIcon("restart"));
  restart.onclick = () => game.startOver();
  const [row, figures, worth] = [create("section", "round-tools"), create("dl"), create("div")];
  const [label, points] = [worth.appendChild(create("dt")), worth.appendChild(create("dd"))];
  figures.append(worth, clock);
  row.append(restart, figures);
  strip.prepend(row);

  function draw() {
    if (game.replica !== replica) return;
    const { outcome, restarts, line } = game.run;
    // After a failed try, only the next one can still earn anything.
    const retries = restarts + Number(outcome === "failed");
    const count = Math.max(LEAST_POINTS, MOST_POINTS - RETRY_COST * retries);
    setText(label, outcome === "solved" ? gettext("You earned") : gettext("Solve it for"));
    setText(points, ngettext("%(count)s point", "%(count)s points", count));
    setAttributes(restart, { hidden: outcome !== "", disabled: line.length === 0 });
  }
  draw();
  game.on(draw);
}
