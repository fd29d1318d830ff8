// Shows a tutorial's cues one at a time, points at what to tap, and turns other taps away.
import { send } from "./link.js";
import { all, drawn, onDrawn, one, reply, table } from "./screen.js";

const CONTROLS = ":is(#centre, #mine) :is(button, a, .slot)";
const SPEECH_CHECK_MS = 250;
const MOST_SPEECH_MS = 6000; // some voices never say that they have finished

let cue = null;
let pointed = null;
let usesKeys = false;
let timer = 0;

const isShown = (element) => element.getClientRects().length > 0;
const find = (selector) => (selector ? all(selector).filter(isShown) : []);

function isDone({ dataset: { done, digits } }) {
  if (done && one(done)) return true;
  const typed = one("form:not([hidden]) .answer")?.value.replace(/\D/g, "") ?? "";
  return digits > 0 && typed.length >= digits;
}

function mark(name, elements) {
  for (const element of all(`[${name}]`)) element.toggleAttribute(name, elements.includes(element));
  for (const element of elements) element.setAttribute(name, "");
}

function focusPointed() {
  if (!usesKeys || !pointed || pointed.contains(document.activeElement)) return;
  // Digits and Enter work from the answer, so the focus needn't chase the hand round the keypad.
  const answer = pointed.closest("form")?.querySelector(".answer");
  (answer ?? pointed.querySelector("button:enabled") ?? pointed).focus({ preventScroll: true });
}

function coach() {
  const cues = all(".cue");
  const before = { cue, pointed };
  cue = cues.find((each) => !isDone(each)) ?? cues.pop();
  for (const each of all(".cue")) each.hidden = each !== cue;
  pointed = find(cue.dataset.point)[0] ?? null;
  mark("data-pointed", pointed ? [pointed] : []);
  mark("data-looked-at", find(cue.dataset.look));
  table.classList.toggle("naming-wild", Boolean(one(".wild-picker:not([hidden])")));

  if (pointed !== before.pointed) {
    focusPointed();
    pointed?.scrollIntoView({ block: "nearest" });
  }
  // So that the new sentence is read aloud.
  if (before.cue && cue !== before.cue) drawn();
}

function turnAway(event) {
  const control = event.target.closest(CONTROLS);
  const { also } = cue.dataset;
  if (!control || event.defaultPrevented) return;
  if (pointed?.contains(control) || (also && control.closest(also))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const toasts = document.getElementById("coach-nudges").content;
  reply.replaceChildren(toasts.querySelector(`[data-nudge="${pointed ? "tap" : "watch"}"]`).cloneNode(true));
  // Marking it afresh, after a layout, starts the hand tapping again.
  mark("data-pointed", []);
  table.getClientRects();
  focusPointed();
  drawn("nudge");
}

function goOnWhenQuiet(waited = 0) {
  const isBusy = "sending" in table.dataset || (window.speechSynthesis?.speaking && waited < MOST_SPEECH_MS);
  if (isBusy) timer = setTimeout(goOnWhenQuiet, SPEECH_CHECK_MS, waited + SPEECH_CHECK_MS);
  else send({ kind: "go_on", data: {} });
}

table.addEventListener("click", turnAway, { capture: true });

// On the window, so that the table has dealt with the event first.
for (const type of ["click", "submit", "input", "keydown"]) addEventListener(type, coach);
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (usesKeys = type === "keydown"), { capture: true });
}

onDrawn((changed) => {
  // A number that was turned down is wiped, which sends the hand back from Done to the digits.
  const answer = one("form:not([hidden]) .answer");
  if (answer && reply.querySelector('[data-nudge="wild"], [data-refused="absurd"]')) answer.value = "";
  queueMicrotask(coach); // after the other listeners, which may put picked cards back
  if (!changed.has("prompt")) return;
  clearTimeout(timer);
  const pause = Number(one(".coach").dataset.pause);
  if (pause) timer = setTimeout(goOnWhenQuiet, pause);
});
