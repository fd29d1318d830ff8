// Only pictures move. The buttons under them stay still, so that no tap can miss.
import { one, table } from "./screen.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .8, .3, 1)";
const CONFETTI = ["#ffc83d", "#ff8a1e", "#7cc4ff", "#ff9ec4", "#a9e88a", "#c5a6ff"];

export function animate(element, frames, timing) {
  if (!element || stillness.matches) return null;
  return element.animate(frames, { duration: 380, easing: EASE, fill: "backwards", ...timing });
}

function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `translate(${a.x + a.width / 2 - b.x - b.width / 2}px, ${a.y + a.height / 2 - b.y - b.height / 2}px)`;
}

/** A card that is already in its place arrives there from `source`. */
export function arrive(card, source, delay = 0) {
  if (!card || !source) return;
  const from = { transform: `${offset(source, card)} rotate(-14deg) scale(.7)`, opacity: 0 };
  animate(card, [from, { opacity: 1, offset: 0.2 }, { transform: "none" }], { delay });
}

/** A copy of `face` goes from one place to another, and is gone. */
export function depart(face, source, destination) {
  if (!face || !source || !destination || stillness.matches) return;
  const copy = one("#moments").appendChild(face.cloneNode(true));
  const end = { transform: `${offset(destination, copy)} rotate(12deg) scale(.35)`, opacity: 0.3 };
  animate(copy, [{ transform: offset(source, copy) }, end], { duration: 520 }).onfinish = () => copy.remove();
}

export function pop(element) {
  animate(element, [{ transform: "scale(.3)", opacity: 0 }, { transform: "scale(1.15)", offset: 0.6 }, {}]);
}

export function shake() {
  const frames = [0, 5, 0, 5, 0, 5, 0].map((y) => ({ transform: `translateY(${y}px)` }));
  for (const card of table.querySelectorAll("#centre .card")) animate(card, frames, { duration: 520, easing: "linear" });
}

export function shout(words, lasts = 1000) {
  one(".shout")?.remove();
  const sign = Object.assign(document.createElement("b"), { className: "shout", textContent: words });
  pop(one("#moments").appendChild(sign));
  setTimeout(() => sign.remove(), lasts);
}

export function confetti() {
  if (stillness.matches) return;
  for (let n = 0; n < 30; n++) {
    const piece = one("#moments").appendChild(document.createElement("i"));
    const [x, y] = [(Math.random() - 0.5) * table.clientWidth, table.clientHeight];
    piece.style.background = CONFETTI[n % CONFETTI.length];
    const frames = [
      { transform: "none", easing: "ease-out" },
      { transform: `translate(${x * 0.7}px, ${-y * 0.45 * Math.random()}px) rotate(200deg)`, offset: 0.3, easing: "ease-in" },
      { transform: `translate(${x}px, ${y * 0.6}px) rotate(${n * 40}deg)`, opacity: 0 },
    ];
    animate(piece, frames, { duration: 1500 + n * 20, easing: "linear" }).onfinish = () => piece.remove();
  }
}
