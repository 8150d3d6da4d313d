/**
 * A double tap is one tap. Its second press is dropped, whatever has come under the finger by then.
 * Nor does anything take a press before it can be seen. Every page loads this before it is drawn, since a double tap can span a page load.
 */
{
  /**
   * @typedef {object} Press
   * @property {number} x
   * @property {number} y
   * @property {string} key
   * @property {number} until When another press at this place is no longer its double.
   * @property {Element | null} [control] What was pressed.
   * @property {Element | null} [first] What was at its very place then, which a browser may overrule for a finger.
   * @property {Element | null} [under] What was last seen there.
   */

  const DOUBLE_PRESS_MS = 500;
  /** A slow answer to a press gets this long, from when it comes. */
  const JUST_ANSWERED_MS = 300;
  const LOOK_EVERY_MS = 100;
  const LEAST_OPACITY = 0.7;
  const LONGEST_LOAD_MS = 10_000;
  const REACH = { mouse: 6, finger: 30 };
  const NEARBY = [
    [0, -12],
    [0, 12],
    [-12, 0],
    [12, 0],
  ];
  const STORAGE_KEY = "blockfit:press";

  const PIECES = "[data-board], [data-slot]";
  /** Mark any other control that is meant to be pressed again and again with `data-repeats`. */
  const REPEATS = `${PIECES}, [data-repeats], [data-step], dialog, textarea, select,
    input:not([type=checkbox], [type=radio], [type=file], [type=submit]),
    [data-action=undo], [data-action=redo], [data-action=left], [data-action=right], [data-action=up], [data-action=down]`;
  const SWITCHES = "[aria-pressed], [data-action=pause], summary, label, [type=checkbox], [type=radio]";
  const CONTROLS = `a, button, input, ${SWITCHES}, ${REPEATS}`;

  /** @type {Press | undefined} */
  let last;
  /** Whether the press under way is being dropped. */
  let isDropping = false;
  /** The same, if it turns out to be on a control: a browser moves a near miss by a finger onto one. */
  let isDroppingNearMiss = false;
  let looking = 0;

  /** @param {EventTarget | null} target */
  const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

  /** @param {Element} control */
  const isFadingIn = (control) =>
    document.getAnimations().some(({ effect }) => {
      const target = effect instanceof KeyframeEffect && !effect.pseudoElement ? effect.target : null;
      return target?.contains(control) && Number(getComputedStyle(target).opacity) < LEAST_OPACITY;
    });

  /** @param {{x: number, y: number}} place */
  const controlAt = ({ x, y }) => controlOf(document.elementFromPoint(x, y));

  /** @param {{x: number, y: number}} place A browser moves a near miss by a finger onto a control. */
  const controlNear = ({ x, y }) =>
    NEARBY.map(([right, down]) => controlAt({ x: x + right, y: y + down })).find(Boolean) ?? null;

  /** Gives a moment to any control that has come under the last tap, from when it can be seen. */
  const look = () => {
    if (!last || !looking) return;
    const there = controlAt(last) ?? controlNear(last);
    if (there === last.under) return;
    // An answer may draw the pressed control afresh, which makes it no other.
    const isNew = there !== null && !there.matches(PIECES) && there.innerHTML !== last.control?.innerHTML;
    last.under = isNew && isFadingIn(there) ? null : there;
    if (isNew) holdFor(DOUBLE_PRESS_MS);
  };

  const stopLooking = () => {
    clearInterval(looking);
    looking = 0;
  };

  /** @param {Press} press */
  const remember = (press) => {
    last = press;
    stopLooking();
    if (press.key) return;
    const end = performance.now() + LONGEST_LOAD_MS;
    looking = window.setInterval(() => (performance.now() < end ? look() : stopLooking()), LOOK_EVERY_MS);
  };

  /**
   * @param {PointerEvent} event
   * @param {Element | null} control
   */
  const isSecondTap = ({ clientX, clientY, pointerType, timeStamp }, control) => {
    if (!last || last.key) return false;
    const isMouse = pointerType === "mouse";
    if (Math.hypot(clientX - last.x, clientY - last.y) > (isMouse ? REACH.mouse : REACH.finger)) return false;
    look();
    if (timeStamp > last.until) return false;
    if (!control) return true;
    // A switch may well be tried on and off, and a mouse says by itself when it means a double click.
    if (control === last.control) return !control.matches(isMouse ? `${REPEATS}, ${SWITCHES}` : REPEATS);
    const thereNow = controlAt(last);
    const isNeighbour = control !== thereNow && (thereNow === last.control || control.matches(PIECES));
    return !isNeighbour;
  };

  /**
   * @param {KeyboardEvent} event
   * @param {Element} control
   */
  const isSecondKey = ({ key, repeat, timeStamp }, control) => {
    if (last?.key !== key || (key !== "Enter" && key !== " ") || control.matches(PIECES)) return false;
    if (control === last.control && control.matches(repeat ? REPEATS : `${REPEATS}, ${SWITCHES}`))
      return false;
    return repeat || timeStamp <= last.until;
  };

  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** @param {number} ms */
  const holdFor = (ms) => {
    if (last) last.until = Math.max(last.until, performance.now() + ms);
  };

  /** @param {Element} control */
  const hasComeUnderPress = (control) =>
    last !== undefined && !last.key && control !== last.first && control === controlAt(last);

  /** @type {<T extends keyof WindowEventMap>(type: T, listener: (event: WindowEventMap[T]) => void) => void} */
  const listenFirst = (type, listener) => addEventListener(type, listener, true);

  listenFirst("pointerdown", (event) => {
    if (event.button !== 0) return;
    const control = controlOf(event.target);
    const isSecond = isSecondTap(event, control);
    isDropping = control !== null && (isSecond || (!control.matches(PIECES) && isFadingIn(control)));
    isDroppingNearMiss = isSecond && !control;
    if (isDropping) drop(event);
    if (isSecond && control) return;
    const place = { x: event.clientX, y: event.clientY };
    const under = isDropping ? null : controlAt(place);
    remember({
      ...place,
      key: "",
      until: event.timeStamp + DOUBLE_PRESS_MS,
      control: isDropping ? null : control,
      first: under,
      under,
    });
  });
  listenFirst("keydown", (event) => {
    const control = controlOf(event.target);
    isDropping = control !== null && isSecondKey(event, control);
    if (isDropping) drop(event);
    else remember({ x: 0, y: 0, key: event.key, until: event.timeStamp + DOUBLE_PRESS_MS, control });
  });
  listenFirst("keyup", (event) => {
    if (isDropping && event.key === last?.key) drop(event);
    isDropping = false;
  });
  listenFirst("click", (event) => {
    // With no count, it comes from a script or a screen reader.
    if (event.detail === 0) return;
    const control = controlOf(event.target);
    const isDoubleClick = event.detail === 2 && control?.matches(SWITCHES) && !control.matches(REPEATS);
    // A finger clicks whatever is there when it lifts, which need not be what it came down on.
    const isUnpressed = control && !control.matches(PIECES) && control !== last?.control;
    const isUnseen = isUnpressed && (isDroppingNearMiss || isFadingIn(control) || hasComeUnderPress(control));
    if (isDropping || isDoubleClick || isUnseen) drop(event);
    isDropping = isDroppingNearMiss = false;
  });
  addEventListener("htmx:afterRequest", () => holdFor(JUST_ANSWERED_MS));
  // What the player scrolls to has not come by surprise.
  for (const type of ["pointercancel", "wheel"]) addEventListener(type, stopLooking, { passive: true });

  addEventListener("pagehide", () => {
    if (!last || last.key || performance.now() - last.until > LONGEST_LOAD_MS) return;
    try {
      const left = last.until - performance.now();
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify([last.x, last.y, Date.now() + left]));
    } catch {
      // With storage blocked, the next page starts with no press.
    }
  });
  try {
    const [x, y, until] = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "");
    sessionStorage.removeItem(STORAGE_KEY);
    const left = Math.min(until - Date.now(), DOUBLE_PRESS_MS);
    if (left > -LONGEST_LOAD_MS) {
      const carried = { x, y, key: "", until: performance.now() + left };
      last = carried;
      // The first frame, which waits for the stylesheet.
      requestAnimationFrame(() => {
        if (last !== carried) return;
        remember({ ...carried, under: controlAt(carried) });
        holdFor(JUST_ANSWERED_MS);
      });
    }
  } catch {
    // No press led here.
  }
}
