// Makes a double tap, a double click or a held key act once.

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** @param {MouseEvent} from @param {MouseEvent} to */
export const pixelsBetween = (from, to) =>
  Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);

/** The control that a tap on `target` presses. The whole board counts as one. @param {EventTarget | null} target */
const controlOf = (target) =>
  target instanceof Element ? target.closest("button, label, [role=grid], dialog, body") : null;

/**
 * For how many milliseconds a control ignores a second tap. One that is meant to be pressed in
 * quick succession, such as Undo, sets a shorter time in its `data-double-tap` attribute.
 * @param {Element | null} control
 */
const doubleTapTimeOf = (control) =>
  Number(control?.getAttribute("data-double-tap") ?? DOUBLE_TAP_MILLISECONDS);

/**
 * @param {{event: PointerEvent, control: Element | null} | null} first
 * @param {PointerEvent} event
 * @returns {"same" | "beneath" | null} Null unless `event` is the second tap of a double tap. Such a
 *   tap falls on the "same" control as the first, or on one that has since appeared "beneath" the finger.
 */
function secondTapOn(first, event) {
  if (first === null || pixelsBetween(first.event, event) > DOUBLE_TAP_PIXELS) return null;
  const { clientX, clientY, timeStamp } = first.event;
  const pause = event.timeStamp - timeStamp;
  if (controlOf(document.elementFromPoint(clientX, clientY)) !== first.control)
    return pause < DOUBLE_TAP_MILLISECONDS ? "beneath" : null;
  const isSame = controlOf(event.target) === first.control;
  return isSame && pause < doubleTapTimeOf(first.control) ? "same" : null;
}

/** @param {Event} event */
function swallow(event) {
  event.stopPropagation();
  event.preventDefault();
}

export function ignoreSecondTaps() {
  /** @type {Parameters<typeof secondTapOn>[0]} */
  let first = null;
  /** @type {ReturnType<typeof secondTapOn>} */
  let second = null;
  let isMouse = false;
  const notePress = (/** @type {PointerEvent} */ event) => {
    [second, isMouse] = [secondTapOn(first, event), event.pointerType === "mouse"];
    first = second ? null : { event, control: controlOf(event.target) };
    if (second === "beneath") swallow(event);
  };
  // `detail` counts clicks, and is 0 for a key, which is never ignored. A mouse's second click on
  // the same control is ignored only if the system too takes it for a double click.
  const noteClick = (/** @type {MouseEvent} */ event) => {
    if (second && event.detail > (second === "same" && isMouse ? 1 : 0)) swallow(event);
  };
  const noteKey = (/** @type {KeyboardEvent} */ event) => {
    const control = controlOf(event.target);
    const repeats = control?.matches("button") && doubleTapTimeOf(control) === 0;
    if (event.repeat && event.key === "Enter" && !repeats) swallow(event);
  };
  addEventListener("pointerdown", notePress, true);
  addEventListener("click", noteClick, true);
  addEventListener("keydown", noteKey, true);
}
