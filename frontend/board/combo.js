/**
 * A live combo, on the board's frame. A tab names it and counts its grace, a light runs round the frame until it
 * closes at five, and from then on each clear adds two flames.
 */

import { create, createSvg, EASE_OUT, setAttributes, setText, wantsMotion } from "../lib/dom.js";
import { formatNumber, gettext } from "../lib/text/gettext.js";
import { graceText } from "../lib/text/words.js";
import { FULL_COMBO } from "./moment.js";

/** @import {Combo} from "./moment.js" */

/** Half of the frame, from the middle of its top to the middle of its bottom, and how much each length lights. */
const HALF_FRAME = "M50 .9H96.6a2.5 2.5 0 0 1 2.5 2.5V96.6a2.5 2.5 0 0 1-2.5 2.5H50";
const LIT = [0, 16, 30, 50, 74, 100];
const FLAME =
  "M5 0C5.6 3.6 10 6 10 10.5 10 13 8.6 14 8.6 14H1.4S0 13 0 10.5C0 8.5 1 7 2.2 5.8 2.4 7 3 7.6 3.4 7.8 3 5 3.6 2 5 0Z";
const [FIRST_FLAMES, MOST_FLAMES] = [2, 8];
/** A longer grace is written as a number. */
const MOST_PIPS = 5;

/**
 * The light breaks up as the grace runs out.
 * @param {Combo} combo
 */
function dashesOf({ length, grace, fullGrace }) {
  const lit = LIT[Math.min(length, FULL_COMBO)];
  if (grace === fullGrace) return `${lit} 200`;
  const [dash, gap] = grace > 0 ? [3.4, 1.6] : [0.01, 2];
  return `${`${dash} ${gap} `.repeat(Math.floor(lit / (dash + gap)))}0 200`;
}

/** @param {number} count */
function flames(count) {
  return Array.from({ length: count }, () => {
    const flame = createSvg("svg", { viewBox: "0 0 10 14" });
    flame.append(createSvg("path", { d: FLAME }), createSvg("path", { d: FLAME, class: "core" }));
    return flame;
  });
}

/** @param {Combo} combo */
function pips({ grace, fullGrace }) {
  const pip = (/** @type {boolean} */ isLeft) => create("i", "", "", { "data-left": isLeft });
  if (fullGrace > MOST_PIPS) return [pip(grace > 0), formatNumber(grace)];
  return Array.from({ length: fullGrace }, (_, index) => pip(index < grace));
}

/**
 * @param {HTMLElement} stage
 * @returns {(combo: Combo | null, isNews?: boolean) => void} Shows a combo, or none. News is animated.
 */
export function mountCombo(stage) {
  const root = create("div", "combo", "", { role: "img", hidden: true });
  const halo = create("div", "combo-halo");
  const light = createSvg("svg", { class: "combo-light", viewBox: "0 0 100 100" });
  for (const transform of [null, "matrix(-1 0 0 1 100 0)"])
    light.append(createSvg("path", { d: HALF_FRAME, pathLength: 100, transform }));
  const crest = create("div", "combo-crest");
  const tab = create("div", "combo-tab", "", { dir: document.dir || null });
  const wings = [create("div", "combo-flames"), create("div", "combo-flames")];
  const [count, pay, graceLeft] = [create("b"), create("span", "combo-pay"), create("span", "combo-grace")];
  tab.append(create("span", "", gettext("Combo")), count, pay, graceLeft);
  crest.append(wings[0], tab, wings[1]);
  root.append(halo, light, crest);
  stage.append(root);
  /** @type {Combo | null} */
  let shown = null;
  /** @type {Animation | undefined} */
  let leaving;

  /** @param {Combo} combo */
  function draw(combo) {
    const { length, multiplier, heat, grace, fullGrace } = combo;
    const name = gettext("Combo of %(length)s.", { length });
    setAttributes(root, {
      "data-combo": length,
      "data-heat": heat,
      "data-grace": fullGrace > 0 && grace,
      "aria-label": fullGrace ? `${name} ${graceText(grace)}` : name,
    });
    // Up to the cap the length is the multiplier, and is said once.
    const isPaidInFull = multiplier > 1 && multiplier === length;
    setText(count, `${isPaidInFull ? "×" : ""}${formatNumber(length)}`);
    setText(pay, multiplier > 1 && !isPaidInFull ? `×${multiplier}` : "");
    graceLeft.replaceChildren(...pips(combo));
    light.setAttribute("stroke-dasharray", dashesOf(combo));
    const burning = length < FULL_COMBO ? 0 : Math.min(MOST_FLAMES, FIRST_FLAMES + length - FULL_COMBO);
    for (const wing of wings) if (wing.children.length !== burning) wing.replaceChildren(...flames(burning));
  }

  /** @param {Combo} combo */
  function grow({ heat }) {
    const timing = { duration: 420, easing: EASE_OUT };
    tab.animate({ transform: [`scale(${1.1 + heat * 0.12})`, "none"] }, timing);
    light.animate({ opacity: [0.2, 1] }, timing);
    if (heat < 3) return;
    for (const wing of wings)
      wing.animate({ transform: ["scaleY(.2)", "scaleY(1.7)", "none"], offset: [0, 0.3] }, 520);
  }

  return (combo, isNews = false) => {
    if (JSON.stringify(combo) === JSON.stringify(shown)) return;
    const [before, isAnimated] = [shown, isNews && wantsMotion()];
    shown = combo;
    leaving?.cancel();
    root.hidden = !combo && !isAnimated;
    if (combo) draw(combo);
    else setAttributes(root, { "data-combo": null });
    if (!isAnimated) return;
    if (!combo) {
      leaving = root.animate({ opacity: [1, 0] }, 320);
      leaving.onfinish = () => (root.hidden = true);
    } else if (combo.length > (before?.length ?? 0)) grow(combo);
    else graceLeft.animate({ transform: ["scale(1.7)", "none"] }, { duration: 360, easing: EASE_OUT });
  };
}
