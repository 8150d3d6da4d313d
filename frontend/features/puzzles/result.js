/** Under the tray: a puzzle's outcome with its one primary action, and the tools that a puzzle adds. */

import { create, EASE_OUT, find, findAll, setAttributes, setText, wantsMotion } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { sendPuzzle } from "./send.js";
import { outcomeWords } from "./words.js";

/** @import {PuzzleAbout} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/** @typedef {{label: string, go: string | (() => unknown)}} Choice An address makes it a link. */

const MAP = `${SITE_PATH}puzzles/`;
const TOOL = "quiet puzzle-only";
const HUES = "abcdefg";
const CONFETTI = 21;

/**
 * @param {Choice} choice
 * @param {string} className
 * @param {string} [icon]
 */
function control({ label, go }, className, icon) {
  const isLink = typeof go === "string";
  const element = create(isLink ? "a" : "button", `button ${className}`, label);
  if (icon) element.prepend(createIcon(icon));
  return Object.assign(element, isLink ? { href: go } : { type: "button", onclick: go });
}

/** @param {HTMLElement} mark Small blocks burst from it, clear of the board. */
function celebrate(mark) {
  for (let index = 0; index < CONFETTI; index++) {
    const block = mark.appendChild(create("i", "tile", "", { "data-hue": HUES[index % HUES.length] }));
    const [angle, reach] = [(index / CONFETTI) * 360, 26 + (index % 3) * 9];
    const transform = [`rotate(${angle}deg) scale(.4)`, `rotate(${angle + 25}deg) translateX(${reach}px)`];
    const timing = { duration: 800, delay: 200 + (index % 3) * 60, easing: EASE_OUT };
    block.animate({ transform, opacity: [1, 1, 0] }, timing).onfinish = () => block.remove();
  }
}

/**
 * @param {Game} game
 * @param {() => unknown} nextEndless
 * @returns {(about: PuzzleAbout, isNews: boolean) => void} Draws them.
 */
export function mountResult(game, nextEndless) {
  const [card, mark, words] = [create("section", "result"), create("span", "result-mark"), create("div")];
  const [headline, detail, primary] = [create("h2"), create("p"), create("span", "result-primary")];
  headline.id = "result-title";
  setAttributes(card, { "aria-labelledby": headline.id });
  words.append(headline, detail);
  card.append(mark, words, primary);
  find(".pad").after(card);

  /** @type {(label: string, className: string, keepsFocus?: HTMLElement) => HTMLElement} */
  const sendButton = (label, className, keepsFocus) => {
    const button = control({ label, go: () => sendPuzzle(game, keepsFocus ?? button) }, className, "share");
    return button;
  };
  // The menu has closed by the time that the link is copied.
  const fromMenu = sendButton(gettext("Send this puzzle"), TOOL, find("[data-menu]"));
  fromMenu.addEventListener("click", () => /** @type {HTMLDialogElement} */ (find(".menu")).close(), true);
  find(".menu .choices:last-child").append(fromMenu);
  // Translators: A small button, to send a puzzle to a friend.
  const send = sendButton(gettext("Send"), TOOL);
  const retry = { label: gettext("Try again"), go: () => game.startOver() };
  const restart = control({ ...retry, label: gettext("Restart") }, TOOL, "restart");

  /**
   * @param {PuzzleAbout} about
   * @returns {Choice}
   */
  function onward({ source, next, back, map = MAP }) {
    if (source === "endless") return { label: gettext("Next puzzle"), go: nextEndless };
    if (back) return { label: gettext("Back to review"), go: back };
    if (next) return { label: gettext("Next puzzle"), go: next };
    if (source === "own") return { label: gettext("New game"), go: () => game.kind.newGame(game) };
    return { label: gettext("More puzzles"), go: map };
  }

  let drawn = "";
  return (about, isNews) => {
    const { run, isPaused } = game;
    setAttributes(restart, { disabled: run.line.length === 0 || isPaused });
    const outcome = run.over ? outcomeWords(run) : null;
    const facts = JSON.stringify([outcome, about]);
    if (facts === drawn) return;
    drawn = facts;
    const isFailed = run.outcome === "failed";
    const skipTo = about.source === "endless" ? nextEndless : about.next;
    // Translators: A small button, to the next puzzle.
    const skip = skipTo ? [control({ label: gettext("Skip"), go: skipTo }, TOOL, "right")] : [];
    // Translators: A small button, to the map of all puzzles.
    const map = control({ label: gettext("Map"), go: about.map ?? MAP }, TOOL, "games");
    const hadFocus = Boolean(document.activeElement?.closest(".result, .tools > .puzzle-only"));
    for (const tool of findAll(".tools > .puzzle-only")) tool.remove();
    find(".tools [data-menu]").before(...(run.over ? [send] : []), ...(isFailed ? skip : [restart]), map);
    card.hidden = !outcome;
    primary.replaceChildren(...(outcome ? [control(isFailed ? retry : onward(about), "primary")] : []));
    if (hadFocus) find("[data-board]").focus({ preventScroll: true });
    if (!outcome) return;
    setText(headline, outcome.headline);
    setText(detail, outcome.detail);
    setAttributes(card, { "data-first-try": outcome.isFirstTry });
    mark.replaceChildren(createIcon(isFailed ? "close" : outcome.isFirstTry ? "star" : "tick"));
    if (!isNews) return;
    card.scrollIntoView({ block: "nearest" });
    if (!wantsMotion()) return;
    card.animate(
      { opacity: [0, 1], transform: ["translateY(8px)", "none"] },
      { duration: 260, easing: EASE_OUT },
    );
    if (!isFailed) celebrate(mark);
  };
}
