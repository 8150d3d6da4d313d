/** The message beside the board. It neither covers the board nor takes focus. */

import { afterPaint } from "../../lib/after-paint.js";
import { EASE_OUT, find, setAttributes, setText, wantsMotion } from "../../lib/dom.js";
import { formatList, joinSentences } from "../../lib/text/formats.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { starName } from "../../lib/text/words.js";

/** @import {Game, GameEvent, Placed} from "../game.js" */

const CHANGES = ["opened", "placed", "restarted"];
/** A star shows after the callout of its clear, so a quick next move must not wipe it. */
const STAR_MS = 3000;
const CANNOT_SAVE = gettext("Your moves cannot be saved just now. Keep this tab open.");

/** @param {Game} game In a player's first game of an edition, what sets it apart. */
function firstWords({ edition: { rules } }) {
  if (rules.boxes) return gettext("Fill a line or a box to clear it.");
  if (rules.streak_grace) return gettext("Keep clearing lines to build a combo.");
  return gettext("Drag a piece in. Fill a line to clear it.");
}

/**
 * What to say after an event, and in which tone. Null leaves the message as it is.
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {[text: string, tone?: string] | null}
 */
function messageFor(game, event) {
  if (event.type === "said") return [event.text];
  if (event.type === "refused") return [gettext("That piece does not fit there.")];
  if (game.kind.guidance && CHANGES.includes(event.type)) return [""];
  if (event.type === "opened") return [game.record.stars.length === 0 ? firstWords(game) : ""];
  if (event.type === "restarted") return [gettext("Practice: you start with the same pieces.")];
  if (event.type === "undone" || event.type === "replaced") return [""];
  return event.type === "placed" ? cheerFor(game, event) : null;
}

/**
 * One line for a best or new stars, of which only the rarest is named. The clear itself has a callout.
 * @param {Game} game
 * @param {Placed} event
 * @returns {[text: string, tone?: string]}
 */
function cheerFor({ edition }, { moment, stars }) {
  const counted = stars.length ? ngettext("%(count)s new star", "%(count)s new stars", stars.length) : "";
  if (moment.kind === "best") return [joinSentences([gettext("New best!"), counted]), "best"];
  if (!counted) return [""];
  const names = formatList(stars.map((star) => starName(edition, star)));
  const named = ngettext("New star: %(names)s", "New stars: %(names)s", stars.length, { names });
  return [stars.length > 2 ? counted : named, "star"];
}

/** @param {Game} game */
export function mountMessages(game) {
  const element = find(".message");
  /** @type {[text: string, tone?: string]} */
  let latest = [""];
  let saidAt = 0;

  /** @param {boolean} isNews */
  function draw(isNews) {
    const [text, tone] = game.saveState === "unavailable" ? [CANNOT_SAVE, "warning"] : latest;
    setText(find("span", element), text || (game.kind.guidance?.() ?? ""));
    setAttributes(element, { "data-tone": text && tone });
    if (isNews && tone && text && wantsMotion()) {
      find("span", element).animate(
        { opacity: [0, 1], transform: ["scale(.7)", "none"] },
        { duration: 300, easing: EASE_OUT },
      );
    }
  }

  game.on((event) => {
    const next = messageFor(game, event);
    const isStarUnread = latest[1] === "star" && performance.now() < saidAt + STAR_MS;
    if (next && !(event.type === "placed" && !next[0] && isStarUnread))
      [latest, saidAt] = [next, performance.now()];
    if (event.type === "placed") afterPaint(() => draw(latest === next));
    else draw(false);
  });
}
