/** What a room's page and its screen have in common: the clock, and fixed sections that come and go. */

import { find, findAll, setAttributes } from "../../../lib/dom.js";
import { pgettext } from "../../../lib/text/gettext.js";
import { Countdown, minutesAndSeconds } from "../countdown.js";

const LAST_SECONDS = 10;

/**
 * @param {HTMLElement} element
 * @returns {(root: HTMLElement, data: {phase?: string, until?: number, resumes?: number}, now: number) => void}
 */
export function roomClock(element) {
  let shownPhase = "";
  const countdown = new Countdown(element, (seconds) => {
    setAttributes(element, { "data-ending": seconds <= LAST_SECONDS });
    return shownPhase === "countdown"
      ? `${seconds || pgettext("after 3, 2, 1", "Go")}`
      : minutesAndSeconds(seconds);
  });
  return (root, { phase = "finished", until, resumes = 0 }, now) => {
    shownPhase = phase;
    setAttributes(root, { "data-phase": phase, "data-held": resumes > 0 });
    countdown.setLeft(until ? until - now : Infinity, resumes - now);
  };
}

/**
 * A form names the round that it is meant for, so that one sent twice, or late, does nothing to the next.
 * @param {HTMLElement} root
 * @param {{phase: string, round: number}} data
 */
export function nameRounds(root, { phase, round }) {
  for (const field of findAll("[data-round]", root)) {
    const isNext = field.dataset.round === "next" && phase !== "lobby" && phase !== "racing";
    if (!field.closest("dialog[open]")) setAttributes(field, { value: isNext ? round + 1 : round });
  }
}

/**
 * @param {HTMLElement} root
 * @param {string | undefined} names Of the sections on show, if an update has changed them.
 */
export function showSections(root, names) {
  if (names === undefined) return;
  for (const section of findAll("[data-section]", root)) {
    section.hidden = !names.split(" ").includes(section.dataset.section ?? "");
    // "Close this room?", left open on one device, must not end the race that another has started.
    if (section.hidden && section.dataset.asks)
      /** @type {HTMLDialogElement} */ (find(`#${section.dataset.asks}`, root)).close();
  }
}
