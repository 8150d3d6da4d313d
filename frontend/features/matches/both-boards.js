/** The two games side by side at an ending: at the hand where the match turned, and at any other. */

import { create, createSvg, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { joinSentences } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { leadsOf, pictureOfHand } from "./course.js";
import { SmallBoard } from "./small-board.js";
import { leadWords, turnWords } from "./words.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Side, turningPoint} from "./course.js" */
/** @import {Rival} from "./rivals.js" */
/** @typedef {{edition: Edition, own: Side, theirs: Side, rival: Rival}} Played */

/**
 * @param {Played} played
 * @returns {{figure: HTMLElement, show(hand: number, words: string): void}}
 */
function createPair({ edition, own, theirs, rival }) {
  const [figure, caption] = [create("figure", "match-pair"), create("figcaption")];
  figure.append(caption);
  const sides = [
    { side: theirs, name: rival.name, picture: rival.picture() },
    { side: own, name: gettext("You"), picture: gettext("You") },
  ].map(({ side, name, picture }) => {
    const board = new SmallBoard(edition);
    const [part, gain] = [create("div", "", "", { role: "img" }), create("b", "", "", { dir: "ltr" })];
    board.element.append(createIcon("close"));
    part.append(board.element, picture, gain);
    figure.append(part);
    return { side, name, board, part, gain };
  });
  return {
    figure,
    show(hand, words) {
      setText(caption, words);
      for (const { side, name, board, part, gain } of sides) {
        const { board: squares, lit, points, isStuck } = pictureOfHand(edition, side, hand);
        board.show(squares, lit);
        setText(gain, `+${formatNumber(points)}`);
        const label = `${name}: ${ngettext("%(count)s point", "%(count)s points", points)}`;
        setAttributes(part, { "aria-label": label, "data-stopped": isStuck });
      }
    },
  };
}

/** @type {(played: Played, turn: ReturnType<typeof turningPoint>) => HTMLElement} */
export function turningFigure(played, turn) {
  const { own, theirs } = played;
  const { figure, show } = createPair(played);
  show(turn.hand, turnWords(turn, leadsOf(own, theirs).at(-1) ?? 0));
  return figure;
}

/**
 * A bar for the gap after each hand, up for the player and down for the rival. A slider over it chooses the hand.
 * @param {Played} played
 */
export function handByHand(played) {
  const { own, theirs } = played;
  const leads = leadsOf(own, theirs).slice(1);
  const [highest, lowest] = [Math.max(1, ...leads), Math.min(-1, ...leads)];
  const heightOf = (/** @type {number} */ lead) => 2 + ((highest - lead) / (highest - lowest)) * 36;
  const box = { viewBox: `0 0 ${leads.length * 10} 40`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const chart = createSvg("svg", box);
  const chosen = chart.appendChild(createSvg("rect", { class: "chosen", width: 10, height: 40 }));
  for (const [index, lead] of leads.entries()) {
    const [y, height] = [heightOf(Math.max(0, lead)), Math.abs(heightOf(lead) - heightOf(0))];
    const bar = { x: index * 10 + 2, y, width: 6, height: Math.max(height, 0.6), "data-ahead": lead > 0 };
    chart.append(createSvg("rect", bar));
  }
  const slider = /** @type {HTMLInputElement} */ (create("input"));
  const value = leads.length;
  // Translators: Names a slider that steps through a match. A hand is three pieces.
  setAttributes(slider, {
    type: "range",
    min: 1,
    max: leads.length,
    value,
    "aria-label": gettext("Hand by hand"),
  });
  const { figure, show } = createPair(played);
  const choose = () => {
    const hand = slider.valueAsNumber;
    const title = gettext("Hand %(number)s.", { number: formatNumber(hand) });
    const words = joinSentences([title, leadWords(leads[hand - 1])]);
    show(hand, words);
    setAttributes(chosen, { x: (hand - 1) * 10 });
    setAttributes(slider, { "aria-valuetext": words });
  };
  slider.oninput = choose;
  choose();
  const [whole, track] = [create("div", "match-hands"), create("div", "match-chart", "", { dir: "ltr" })];
  track.append(chart, slider);
  whole.append(figure, track);
  return whole;
}
