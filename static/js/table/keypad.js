// The keypad and a real keyboard both type into the answer that is showing.
import { onDrawn, one, table } from "./screen.js";

const MOST_DIGITS = 5;
const MINUS = "−";

/** The number typed into the form, or null. */
export function typedNumber(form) {
  const text = form.querySelector(".answer").value.replace(MINUS, "-");
  return /\d/.test(text) ? Number(text) : null;
}

function showing() {
  return table.querySelector("form:not([hidden]) .answer");
}

function write(answer, minus, digits) {
  const allowed = minus && answer.form.querySelector('[data-key="-"]');
  answer.value = (allowed ? MINUS : "") + digits.replace(/\D/g, "").slice(0, MOST_DIGITS);
}

function type(answer, key) {
  const minus = answer.value.startsWith(MINUS);
  const digits = answer.value.replace(MINUS, "");
  if (key === "-") write(answer, !minus, digits);
  else if (key === "Backspace") write(answer, minus && digits !== "", digits.slice(0, -1));
  else write(answer, minus, digits + key);
}

table.addEventListener("click", (event) => {
  const key = event.target.closest("[data-key]");
  if (key) type(showing(), key.dataset.key);
});

table.addEventListener("input", ({ target }) => write(target, /[-−]/.test(target.value), target.value));

document.addEventListener("keydown", (event) => {
  const answer = showing();
  if (!answer || event.target === answer || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^(\d|-|Backspace)$/.test(event.key)) {
    event.preventDefault();
    type(answer, event.key);
    answer.focus({ preventScroll: true });
  }
});

// A tapped key doesn't take the focus, so Enter still means "Done" and not "that key again".
table.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-key]")) {
    event.preventDefault();
    showing().focus({ preventScroll: true });
  }
});

onDrawn((changed) => {
  if (changed.has("reply") && one('[data-refused="absurd"]') && showing()) showing().value = "";
});
