// Brings the board up to date without moving anything under the teacher's thumb.

import { patch } from "./patch.js";

// Longer than the gap in a double tap, and than the time from deciding to press to pressing.
export const SETTLE_MS = 500;

const live = document.getElementById("live");
let [latest, timer, isTouched, stillAt] = [null, null, false, 0];

/** Shows this `#live`, or else the last one again, as soon as the screen is left alone. */
export function show(fresh = latest) {
  latest = fresh;
  clearTimeout(timer);
  if (!latest) return;
  if (isTouched || performance.now() < stillAt) timer = setTimeout(show, 100);
  else keepingPlace(() => patch(live, latest, settle));
}

/** A tap on a button that has only just appeared was meant for what was there before. */
function settle(button) {
  if (button.closest(".menu")) return;
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => button.removeAttribute("aria-disabled"), SETTLE_MS);
}

/** Scrolls by as much as the table nearest the thumb has moved. Safari doesn't by itself. */
function keepingPlace(change) {
  const top = (element) => element.getBoundingClientRect().top;
  const thumb = innerHeight * 0.6;
  const inView = Array.from(live.querySelectorAll("[data-table]"), (table) => [table, top(table)])
    .filter(([table, before]) => before < innerHeight && before + table.offsetHeight > 0)
    .sort(([, one], [, other]) => Math.abs(one - thumb) - Math.abs(other - thumb));
  change();
  const [table, before] = inView.find(([each]) => each.isConnected) ?? [];
  if (table && top(table) !== before) scrollBy(0, top(table) - before);
}

function letGo() {
  isTouched = false;
  stillAt = performance.now() + SETTLE_MS;
}

addEventListener("pointerdown", () => (isTouched = true), true);
for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, letGo, true);
addEventListener("blur", letGo);
addEventListener("scroll", () => (stillAt = Math.max(stillAt, performance.now() + 150)));
