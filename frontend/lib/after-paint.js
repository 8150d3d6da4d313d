/** The frame that answers a move holds only the board, the tray and the page hooks. Words and flourishes follow. */

/** @type {(() => void)[]} */
const waiting = [];

function runWaiting() {
  for (const task of waiting.splice(0)) task();
}

/**
 * Runs a task once the next frame has been drawn. Tasks keep their order.
 * @param {() => void} task
 */
export function afterPaint(task) {
  waiting.push(task);
  // A hidden tab draws no frames.
  if (document.hidden) runWaiting();
  else if (waiting.length === 1) requestAnimationFrame(() => setTimeout(runWaiting));
}
