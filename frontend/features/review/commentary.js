/** The card about the position on show, the button that plays the better moves, and the list of marked moments. */

import { outcomesOfPlan } from "../../engine/coach/plan-outcome.js";
import { create, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { explain, planText, resultText, stepText } from "./explanations.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Mark} from "./explanations.js" */
/** @import {Replay} from "./replay.js" */

const TITLES = { blunder: gettext("Mistake"), risky: gettext("Risky hand"), "bad-luck": gettext("Bad luck") };
const MOST_LISTED = 24;

/**
 * @param {Replay} replay
 * @param {Mark | undefined} mark
 * @returns {[title: string, text: string]}
 */
function wordsFor({ edition, runHistory, index, variation }, mark) {
  if (variation && mark) {
    const { outcomes, made } = variation;
    if (made === outcomes.length)
      return [gettext("After the better moves"), resultText(edition, runHistory, mark)];
    const values = { number: formatNumber(made + 1), all: formatNumber(outcomes.length) };
    return [gettext("Better move %(number)s of %(all)s", values), stepText(edition, outcomes[made])];
  }
  const title =
    index === runHistory.placements.length
      ? // Translators: The board as the game ended.
        gettext("Last board")
      : gettext("Move %(number)s", { number: formatNumber(index + 1) });
  return [mark ? TITLES[mark.kind] : title, explain(edition, runHistory, index, mark)];
}

/**
 * @param {Replay} replay
 * @param {() => void} onShow
 * @returns {() => void} To call when more verdicts are in.
 */
export function mountCommentary(replay, onShow) {
  const { runHistory, edition } = replay;
  const toggle = find("[data-compare]");
  let { marks } = runHistory;
  const markHere = () => marks.find(({ index }) => index === replay.index);
  const betterHere = () =>
    outcomesOfPlan(edition, runHistory.positions[replay.index], markHere()?.better ?? [], runHistory.setup);

  /** @param {Position} position */
  replay.onShow = ({ hand }) => {
    const [mark, better, { variation }] = [markHere(), betterHere(), replay];
    const [title, text] = wordsFor(replay, mark);
    setAttributes(find(".verdict"), { "data-mark": variation ? "better" : mark?.kind });
    setText(find(".verdict h2"), title);
    setText(find(".verdict p"), text);
    setText(find(".verdict .unseen"), variation ? "" : planText(edition, better));
    setAttributes(toggle, { disabled: better.length === 0, "aria-pressed": `${variation !== null}` });
    const stranded = variation || mark?.kind === "risky" ? [] : (mark?.stranded ?? []);
    for (const [slot, element] of findAll(".replay .slot").entries()) {
      const isPlayed = mark?.kind === "blunder" && element.hasAttribute("data-next");
      setAttributes(element, { "data-stranded": !isPlayed && stranded.includes(hand[slot] ?? "") });
    }
    onShow();
  };
  toggle.onclick = () => (replay.variation ? replay.goTo(replay.index) : replay.playVariation(betterHere()));

  const list = find(".marks");
  return () => {
    marks = runHistory.marks;
    // Verdicts come from the end backward, so the list only grows and keeps its focus.
    for (const mark of marks.slice(-MOST_LISTED).reverse().slice(list.children.length)) {
      const values = { title: TITLES[mark.kind], number: formatNumber(mark.index + 1) };
      const button = create("button", "", gettext("%(title)s · move %(number)s", values));
      setAttributes(button, { type: "button", "data-mark": mark.kind });
      button.onclick = () => replay.goTo(mark.index);
      list.append(button);
    }
    replay.show(replay.index);
  };
}
