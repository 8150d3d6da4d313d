/** The card about the position on show, the button that plays the better moves, and the hands that cost most. */

import { outcomesOfPlan } from "../../engine/coach/plan-outcome.js";
import { create, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { formatNumber, gettext } from "../../lib/text/gettext.js";
import { movesText } from "../../lib/text/reason-words.js";
import { drawChart } from "./chart.js";
import { mountComparison } from "./comparison.js";
import { explain, resultText, stepText } from "./explanations.js";

/** @import {Outcome} from "../../engine/rules/position.js" */
/** @import {Mark} from "./explanations.js" */
/** @import {Replay} from "./replay.js" */

const TITLES = {
  blunder: gettext("Mistake"),
  risky: gettext("Risky hand"),
  costly: gettext("Costly hand"),
  "bad-luck": gettext("Bad luck"),
};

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
  return [mark ? TITLES[mark.kind] : "", explain(edition, runHistory, index, mark)];
}

/** @type {(replay: Replay, better: Outcome[]) => string} All the steps at once, for screen readers. */
function planText({ edition }, better) {
  const pieces = better.map(({ piece }) => piece);
  const moves = movesText(
    edition,
    pieces,
    better.map(({ placement: [, row, col] }, step) => [step, row, col]),
  );
  return moves && gettext("Better moves, in order: %(moves)s.", { moves });
}

/**
 * @param {Replay} replay
 * @param {boolean} isForPoints
 * @param {() => void} onShow
 * @returns {() => void} To call when more verdicts are in.
 */
export function mountCommentary(replay, isForPoints, onShow) {
  const { runHistory, edition } = replay;
  const [toggle, list] = [find("[data-compare]"), find(".marks")];
  const drawComparison = mountComparison(edition, runHistory, isForPoints);
  let { marks, costliest } = runHistory;
  /** @type {number | null} Where two boards stand in for the one, until the viewer steps away. */
  let comparedAt = replay.index;
  const markHere = () => marks.find(({ index }) => index === replay.index);
  const betterHere = () =>
    outcomesOfPlan(edition, runHistory.positions[replay.index], markHere()?.better ?? [], runHistory.setup);

  replay.onShow = ({ hand }) => {
    const [mark, better, { variation, index }] = [markHere(), betterHere(), replay];
    if (comparedAt !== index) comparedAt = null;
    const isComparing = comparedAt !== null && !variation && better.length > 0;
    if (mark && isComparing) drawComparison(mark, better);
    setAttributes(find(".replay-board"), { "data-comparing": isComparing });
    const [title, text] = wordsFor(replay, mark);
    setAttributes(find(".verdict"), { "data-mark": variation ? "better" : mark?.kind });
    setText(find(".verdict h2"), title);
    find(".verdict h2").hidden = !title;
    setText(find(".verdict p"), text);
    setText(find(".verdict .unseen"), variation ? "" : planText(replay, better));
    setAttributes(toggle, { disabled: better.length === 0, "aria-pressed": `${variation !== null}` });
    for (const [rank, button] of findAll("button", list).entries())
      setAttributes(button, { "aria-pressed": `${costliest[rank].index === comparedAt}` });
    const isLost = !variation && (mark?.kind === "blunder" || mark?.kind === "bad-luck");
    for (const [slot, element] of findAll(".replay .slot").entries()) {
      const isPlayed = mark?.kind === "blunder" && element.hasAttribute("data-next");
      setAttributes(element, {
        "data-stranded": isLost && !isPlayed && mark.stranded.includes(hand[slot] ?? ""),
      });
    }
    onShow();
  };
  toggle.onclick = () => (replay.variation ? replay.goTo(replay.index) : replay.playVariation(betterHere()));

  /** Its buttons are kept as verdicts come in, and so is the focus. */
  function listCostliest() {
    for (const [rank, { kind, index }] of costliest.entries()) {
      const button =
        findAll("button", list)[rank] ?? list.appendChild(create("button", "", "", { type: "button" }));
      setText(button, gettext("Move %(number)s", { number: formatNumber(index + 1) }));
      setAttributes(button, { "data-mark": kind });
      button.onclick = () => {
        // A second press shows the one board that both ways start from.
        comparedAt = comparedAt === index && !replay.variation ? null : index;
        replay.goTo(index);
        find(".verdict").scrollIntoView({ block: "nearest" });
      };
    }
    find(".costliest").hidden = costliest.length === 0;
  }

  replay.show(replay.index);
  return () => {
    // The hand on show keeps its words, though costlier ones have come in.
    const shown = replay.isTouched ? markHere() : undefined;
    ({ marks, costliest } = runHistory);
    if (shown) marks.push(shown);
    listCostliest();
    drawChart(find(".timeline"), runHistory);
    if (replay.isTouched) return replay.show(replay.index);
    comparedAt = (costliest[0] ?? runHistory.decider)?.index ?? replay.index;
    replay.show(comparedAt);
  };
}
