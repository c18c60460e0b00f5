// Drops the second half of a double tap, which would otherwise act on whatever the first half put there.

const DOUBLE_MS = 400;
const DOUBLE_PX = 20;

/**
 * What a tap reached, if that is meant to be tapped in quick succession: a control with the class `repeats`,
 * a text field, or the face-down stock.
 * @param {Event} event
 */
function repeater(event) {
  const target = /** @type {Element} */ (event.target);
  return target.closest(".repeats, input, textarea") ?? (target.closest(".down[data-slot=stock]") && "stock");
}

export function guardTaps() {
  /** @type {{x: number, y: number, time: number, on: unknown} | undefined} */
  let last;
  /** @type {unknown} */
  let on;
  let dropping = false;

  /** @param {PointerEvent} event */
  function judge(event) {
    on = repeater(event);
    dropping =
      last !== undefined &&
      event.timeStamp - last.time < DOUBLE_MS &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_PX &&
      !(on && on === last.on);
  }

  /** @param {MouseEvent} event */
  function filter(event) {
    if (event.type === "click" && !event.detail) return; // It came from a key or a script.
    if (dropping) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click")
      last = { x: event.clientX, y: event.clientY, time: event.timeStamp, on };
  }

  addEventListener("pointerdown", judge, true);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "click"]))
    addEventListener(type, filter, true);
}
