// The regions that the server swaps, and what must survive a swap.
export const table = document.getElementById("table");
export const reply = document.getElementById("reply");

const listeners = [];
let swapped = new Set();
let usesKeys = false;

/** Calls back with the ids of the regions that changed: now, and after every message. */
export function onDrawn(listener) {
  listeners.push(listener);
  listener(new Set(["status", "centre", "prompt", "mine"]));
}

export function nudge(name) {
  const toast = document.getElementById("nudges").content.querySelector(`[data-nudge="${name}"]`);
  reply.replaceChildren(toast.cloneNode(true));
}

export function isPressed(button) {
  return button.getAttribute("aria-pressed") === "true";
}

export function press(button, pressed) {
  button.setAttribute("aria-pressed", pressed);
}

table.addEventListener("htmx:wsBeforeMessage", () => (swapped = new Set()));

// A reconnection brings every region again. Keeping those that match keeps what is half typed.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  detail.shouldSwap = target === reply || target.dataset.digest !== fragment.dataset.digest;
  target.dataset.digest = fragment.dataset.digest;
  if (detail.shouldSwap) swapped.add(target.id);
});

table.addEventListener("htmx:wsAfterMessage", () => {
  if (swapped.has("mine") && !swapped.has("reply")) reply.replaceChildren();
  listeners.forEach((listener) => listener(swapped));
  keepFocus();
});

function keepFocus() {
  if (document.activeElement !== document.body) return;
  // To a child who taps, a focus ring on a card would look like a choice made for them.
  table.querySelector(usesKeys ? "[data-focus]" : "input[data-focus]")?.focus({ preventScroll: true });
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(
    type,
    () => {
      usesKeys = type === "keydown";
      reply.replaceChildren();
    },
    { capture: true },
  );
}
keepFocus();
