/** How an ending arrives, and how a best or a win is celebrated. None of it takes input. */

import { create, EASE_OUT, find, findAll, setAttributes } from "../../lib/dom.js";

/** The last move is seen to land before anything makes room. */
const LANDING_MS = 260;
const GLIDE_MS = 380;
const CONFETTI = 36;
const HUES = "abcdefg";

/** Glides the board and the stuck pieces from where they were in play, and brings the card in behind them. */
export function arrive() {
  const root = find(".game");
  const movers = findAll(".stage, .slot[data-piece]", root);
  const measure = () => movers.map((part) => (part.querySelector(".piece") ?? part).getBoundingClientRect());
  setAttributes(root, { "data-over": false });
  const before = measure();
  setAttributes(root, { "data-over": true });
  const after = measure();
  /** @type {KeyframeAnimationOptions} */
  const timing = { delay: LANDING_MS, duration: GLIDE_MS, easing: EASE_OUT, fill: "backwards", id: "ending" };
  for (const [index, part] of movers.entries()) {
    const [from, to] = [before[index], after[index]];
    const across = from.x + from.width / 2 - to.x - to.width / 2;
    const down = from.y + from.height / 2 - to.y - to.height / 2;
    part.animate(
      { transform: [`translate(${across}px, ${down}px) scale(${from.width / to.width})`, "none"] },
      timing,
    );
  }
  const late = { ...timing, delay: LANDING_MS + GLIDE_MS / 4 };
  for (const part of findAll(".ending, .ending-rest", root))
    part.animate({ opacity: [0, 1], transform: ["translateY(12px)", "none"] }, late);
  for (const [index, part] of findAll(".ending > :not(.choices)", root).entries())
    part.animate({ opacity: [0, 1] }, { ...late, delay: late.delay + 60 * index });
  for (const star of findAll(".ending-stars [data-new], .ending-more .icon", root))
    star.animate(
      { transform: ["scale(0)", "scale(1.7) rotate(20deg)", "none"] },
      { ...timing, delay: LANDING_MS + 2 * GLIDE_MS, duration: 500 },
    );
}

/** For a run that goes on, or another that begins, while its ending is still arriving. */
export function stopArriving() {
  for (const animation of document.getAnimations()) if (animation.id === "ending") animation.finish();
}

/** @param {HTMLElement} card Small blocks burst from its headline, and stay within it. */
export function celebrate(card) {
  const delay = LANDING_MS + GLIDE_MS * 0.6;
  const { width, height } = card.getBoundingClientRect();
  const layer = card.appendChild(create("div", "ending-confetti"));
  const flights = Array.from({ length: CONFETTI }, (_, index) => {
    const block = layer.appendChild(create("i", "tile", "", { "data-hue": HUES[index % HUES.length] }));
    const across = ((index + Math.random()) / CONFETTI - 0.5) * width;
    const [rise, turn, size] = [
      Math.random() * 70 - 45,
      Math.random() * 900 - 450,
      0.6 + Math.random() * 0.7,
    ];
    /** @type {(x: number, y: number, part: number) => string} */
    const at = (x, y, part) => `translate(${x}px, ${y}px) rotate(${turn * part}deg) scale(${size})`;
    return block.animate(
      [
        { transform: "scale(0)", opacity: 1, easing: EASE_OUT },
        { transform: at(across * 0.9, rise, 0.3), opacity: 1, offset: 0.3, easing: "ease-in" },
        { transform: at(across * 1.1, height * 0.8, 1), opacity: 0 },
      ],
      { delay: delay + Math.random() * 160, duration: 1200 + Math.random() * 700, id: "ending" },
    ).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
  find(".ending-headline", card).animate(
    { transform: ["scale(.6)", "scale(1.15)", "none"] },
    { delay: delay - 100, duration: 600, easing: EASE_OUT, fill: "backwards", id: "ending" },
  );
}
