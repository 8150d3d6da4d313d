/** The game's name, its figures above the board and in the menu, and whether it is saved. */

import { countEmpty } from "../../engine/rules/board.js";
import { afterPaint } from "../../lib/after-paint.js";
import { find, findAll, setAttributes, setText, setVariables, wantsMotion } from "../../lib/dom.js";
import { formatPercent } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { tryName } from "../about-game.js";

/** @import {Game, GameEvent} from "../game.js" */

const COUNT_UP_MS = 350;
const SAVE_WORDS = {
  saved: gettext("Saved"),
  // Translators: The game is being saved.
  saving: gettext("Saving"),
  local: gettext("Only on this device"),
  unavailable: gettext("Not saved"),
};

/**
 * The figures that this edition and mode show; the others are hidden.
 * @param {Game} game
 * @returns {Record<string, string | false>}
 */
function figuresOf(game) {
  const { edition, run, position } = game;
  const best = formatNumber(game.best);
  const { streak, board, calm } = position;
  const cap = edition.rules.streak_cap;
  if (run.mode === "zen") {
    const empty = formatPercent(Math.floor((countEmpty(board) * 100) / board.length) / 100);
    return { empty, calm: formatNumber(calm), "best-calm": best };
  }
  const isHunt = run.mode === "hunt";
  return {
    score: "",
    best: !isHunt && best,
    run: isHunt && formatNumber(streak),
    "best-run": isHunt && best,
    held: isHunt && formatNumber(Math.max(0, streak - cap + 1)),
  };
}

/** @param {Game} game */
export function mountScoreboard(game) {
  const score = find(".score");
  const save = find(".save");
  const stats = findAll("[data-stat]");
  let [shownScore, aimedAt, frame, shownTitle] = [0, -1, 0, ""];

  /** @param {boolean} isAnimated */
  function drawScore(isAnimated) {
    const [from, to, start] = [shownScore, game.position.score, performance.now()];
    if (aimedAt === to) return;
    aimedAt = to;
    setVariables(score, { digits: formatNumber(to).length });
    cancelAnimationFrame(frame);
    const isCounted = isAnimated && wantsMotion();
    const step = () => {
      const progress = isCounted ? Math.min(1, (performance.now() - start) / COUNT_UP_MS) : 1;
      shownScore = Math.round(to - (to - from) * (1 - progress) ** 2);
      setText(score, formatNumber(shownScore));
      if (progress < 1) frame = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {GameEvent} event */
  function draw(event) {
    const { edition, position, kind } = game;
    const figures = kind.keepsScore ? figuresOf(game) : {};
    for (const stat of stats) {
      const value = figures[stat.dataset.stat ?? ""] ?? false;
      stat.hidden = value === false;
      if (value) setText(find("dd", stat), value);
    }
    if (event.type !== "status") drawScore(event.type === "placed");

    const title = kind.title(game);
    setText(find(".edition-title"), title);
    if (title !== shownTitle) document.title = `${title} · Block Fit`;
    shownTitle = title;
    // Translators: Over the number of moves made at the highest combo. Very short.
    setText(find("[data-stat=held] dt"), gettext("Moves at ×%(most)s", { most: edition.rules.streak_cap }));
    setText(find(".star-count"), `${game.record.stars.length} / 8`);
    setText(find(".placed"), ngettext("%(count)s move", "%(count)s moves", position.placements));
    setText(find(".run-flags"), tryName(game));
    for (const element of [save, find(".save-words")]) setText(element, SAVE_WORDS[game.saveState]);
  }

  game.on((event) => {
    if (!["opened", "placed", "undone", "restarted", "replaced", "status"].includes(event.type)) return;
    setAttributes(score, { "data-score": game.position.score });
    setAttributes(save, { "data-save": game.saveState });
    if (event.type === "placed") afterPaint(() => draw(event));
    else draw(event);
  });
}
