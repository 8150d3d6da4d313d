/**
 * A double tap is one tap. Its second press is dropped, whatever has come under the finger by then.
 * Every page loads this before it is drawn, since a double tap can span a page load.
 */
{
  /** @typedef {{x: number, y: number, key: string, until: number, control?: Element | null}} Press */

  const DOUBLE_PRESS_MS = 500;
  /** What a slow answer puts under the pointer gets this long, from when it appears. */
  const JUST_APPEARED_MS = 300;
  const LONGEST_LOAD_MS = 10_000;
  const REACH = { mouse: 6, finger: 30 };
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

  /** @param {EventTarget | null} target */
  const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

  /**
   * @param {PointerEvent} event
   * @param {Element} control
   */
  const isSecondTap = ({ clientX, clientY, pointerType, timeStamp }, control) => {
    if (!last || last.key || timeStamp > last.until) return false;
    const isMouse = pointerType === "mouse";
    if (Math.hypot(clientX - last.x, clientY - last.y) > (isMouse ? REACH.mouse : REACH.finger)) return false;
    // A switch may well be tried on and off, and a mouse says by itself when it means a double click.
    if (control === last.control) return !control.matches(isMouse ? `${REPEATS}, ${SWITCHES}` : REPEATS);
    const thereNow = controlOf(document.elementFromPoint(last.x, last.y));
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

  const noteAppearance = () => {
    if (last) last.until = Math.max(last.until, performance.now() + JUST_APPEARED_MS);
  };

  /** @type {<T extends keyof WindowEventMap>(type: T, listener: (event: WindowEventMap[T]) => void) => void} */
  const listenFirst = (type, listener) => addEventListener(type, listener, true);

  listenFirst("pointerdown", (event) => {
    if (event.button !== 0) return;
    const control = controlOf(event.target);
    isDropping = control !== null && isSecondTap(event, control);
    if (isDropping) drop(event);
    else
      last = {
        x: event.clientX,
        y: event.clientY,
        key: "",
        until: event.timeStamp + DOUBLE_PRESS_MS,
        control,
      };
  });
  listenFirst("keydown", (event) => {
    const control = controlOf(event.target);
    isDropping = control !== null && isSecondKey(event, control);
    if (isDropping) drop(event);
    else last = { x: 0, y: 0, key: event.key, until: event.timeStamp + DOUBLE_PRESS_MS, control };
  });
  listenFirst("keyup", (event) => {
    if (isDropping && event.key === last?.key) drop(event);
    isDropping = false;
  });
  listenFirst("click", (event) => {
    // With no count, it comes from a script or a screen reader.
    if (event.detail === 0) return;
    const control = controlOf(event.target);
    if (isDropping || (event.detail === 2 && control?.matches(SWITCHES) && !control.matches(REPEATS)))
      drop(event);
    isDropping = false;
  });
  addEventListener("htmx:afterRequest", noteAppearance);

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
      requestAnimationFrame(() => last === carried && noteAppearance());
    }
  } catch {
    // No press led here.
  }
}
