// The second half of a double tap would undo a pick, or land on whatever replaced the button.
import { table } from "./screen.js";

// Not the digits: 11 is a double tap.
const GUARDED = 'button[data-move], [data-page-to], .key-done, a, .hand button, .slot, [data-key="-"]';
const WITHIN_MS = 300;
const WITHIN_PX = 24;

let last = null;
let byTouch = false;

function isSecond(event) {
  if (!last || !event.detail || Math.hypot(event.x - last.x, event.y - last.y) > WITHIN_PX) return false;
  // Safari doesn't count taps as it counts clicks.
  return event.detail === last.detail + 1 || (byTouch && event.timeStamp - last.timeStamp < WITHIN_MS);
}

table.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
table.addEventListener(
  "click",
  (event) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
      last = null;
    } else last = event.target.closest(GUARDED) ? event : null;
  },
  { capture: true },
);
