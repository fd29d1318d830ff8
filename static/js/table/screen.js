// The regions that the server swaps, and what must survive a swap.
export const table = document.getElementById("table");
export const reply = document.getElementById("reply");
export const one = (selector) => table.querySelector(selector);
export const all = (selector) => Array.from(table.querySelectorAll(selector));

const listeners = [];
const swapped = new Set();
let usesKeys = false;

/** Calls back with the ids of the regions that changed: now, and after every change. */
export function onDrawn(listener) {
  listeners.push(listener);
  listener(new Set(["status", "seats", "centre", "prompt", "mine", "key", "news"]));
}

/** Tells the listeners what the server, or the page itself, has just changed. */
export function drawn(...ids) {
  const changed = new Set([...swapped, ...ids]);
  swapped.clear();
  if (changed.has("mine") && !changed.has("reply")) reply.replaceChildren();
  listeners.forEach((listener) => listener(changed));
  keepFocus();
}

/** Swaps in regions that didn't come over the socket. */
export function show(html) {
  htmx.swap(table, html, { swapStyle: "none", settleDelay: 0 });
  drawn();
}

export function nudge(name) {
  const toast = document.getElementById("nudges").content.querySelector(`[data-nudge="${name}"]`);
  reply.replaceChildren(toast.cloneNode(true));
  drawn("nudge");
}

export function isShown(element) {
  return element.getClientRects().length > 0 && !element.closest(".covered, #pause:not(:empty) ~ *");
}

export function isPressed(button) {
  return button.getAttribute("aria-pressed") === "true";
}

export function press(button, pressed) {
  button.setAttribute("aria-pressed", pressed);
}

// A reconnection brings every region again. Keeping those that match keeps what is half typed.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  detail.shouldSwap = target === reply || target.dataset.digest !== fragment.dataset.digest;
  target.dataset.digest = fragment.dataset.digest;
  if (detail.shouldSwap) swapped.add(target.id);
});

function keepFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && isShown(focused)) return;
  // To a child who taps, a focus ring on a card would look like a choice made for them.
  all(usesKeys ? "[data-focus]" : "input[data-focus]")
    .find(isShown)
    ?.focus({ preventScroll: true });
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(
    type,
    (event) => {
      usesKeys = type === "keydown";
      // A refusal stays for as long as it takes to have it read aloud.
      if (event.key !== "Tab" && !event.target.closest?.("#listen")) reply.replaceChildren();
    },
    { capture: true },
  );
}
keepFocus();
