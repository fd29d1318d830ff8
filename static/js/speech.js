// Reads prompts aloud in the browser's own voice.
const button = document.getElementById("listen");
const { plus, minus, equals, isNot, times, what } = button.dataset;
const SYMBOLS = { "+": plus, "−": minus, "=": equals, "≠": isNot, "×": times };
const synthesis = window.speechSynthesis;
const language = document.documentElement.lang;

/** Whether a teacher has switched speech on for a child at this device. */
export const automatic = "automatic" in button.dataset;
let hasSpoken = false;

function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("[hidden], [aria-hidden=true]")) return "";
  if (node.matches("input")) return ` ${what}`;
  const given = node.dataset.say || (node.matches("[role=img]") && node.getAttribute("aria-label"));
  const words = given || Array.from(node.childNodes, wordsIn).join("");
  return node.matches("b, bdi, strong") ? words : ` ${words} `;
}

/** The elements' words, with symbols spelled out: voices skip some and misread others. */
export function wordsOf(elements) {
  return Array.from(elements, wordsIn)
    .join(" ")
    .replace(/[+−=≠×]/g, (symbol) => ` ${SYMBOLS[symbol]} `)
    .replace(/\s+/g, " ")
    .trim();
}

/** What there is to say in this part of the page. */
export function showing(within) {
  return Array.from(within.querySelectorAll("[data-say]")).filter(
    (element) =>
      element.getClientRects().length &&
      getComputedStyle(element).visibility !== "hidden" &&
      !element.parentElement.closest("[data-say]"),
  );
}

// A voice that isn't on the device would send children's names to its maker.
function localVoices() {
  return synthesis.getVoices().filter((voice) => voice.localService);
}

function canSpeak() {
  return Boolean(synthesis) && (localVoices().length > 0 || synthesis.getVoices().length === 0);
}

export function say(words) {
  if (!words || !canSpeak()) return;
  const fitting = localVoices().filter((voice) => voice.lang.startsWith(language));
  const voice = fitting.find((each) => each.lang === navigator.language) ?? fitting[0] ?? localVoices()[0];
  const utterance = new SpeechSynthesisUtterance(words);
  if (voice) utterance.voice = voice;
  Object.assign(utterance, { lang: language, rate: 0.9, onstart: () => (hasSpoken = true) });
  synthesis.cancel();
  synthesis.speak(utterance);
}

function sayPage() {
  say(wordsOf(showing(document)));
}

button.hidden = !canSpeak();
synthesis?.addEventListener?.("voiceschanged", () => (button.hidden = !canSpeak()));
button.addEventListener("click", sayPage);
addEventListener("pagehide", () => synthesis?.cancel());
if (automatic) {
  sayPage();
  // An iPad stays silent until speech has once been started by a tap.
  document.addEventListener("click", () => hasSpoken || sayPage(), { once: true, capture: true });
}
