// Lays out the equation as the child builds it: their cards, their order, their signs.
import * as aim from "./aim.js";
import { typedNumber } from "./keypad.js";
import { all, drawn, isPressed, onDrawn, one, press, table } from "./screen.js";

let picks = []; // {button, value}; only a wild has a value, and it is undefined until named
let changedAt = 0; // when the child last changed the equation
let pauseTimer = 0;

const isWild = (pick) => pick.button.dataset.value === "wild";
const unnamedWild = () => picks.find((pick) => isWild(pick) && pick.value === undefined);

function startAgain() {
  picks = [];
  aim.forget();
  draw();
}

function draw() {
  if (!one(".equation")) return;
  aim.follow(picks.length > 0);
  for (const button of all(".hand button")) press(button, picks.some((pick) => pick.button === button));
  all(".slot").forEach((slot, place) => fill(slot, picks[place]));
  all(".signs").forEach((signs, gap) => {
    const needed = picks.length > gap + 1;
    signs.classList.toggle("needed", needed);
    for (const button of signs.children) {
      button.disabled = !needed;
      if (!needed) press(button, false);
    }
  });
  one(".wild-picker").hidden = !unnamedWild();
  // A question lies over these, and the keyboard's focus mustn't go where it can't be seen.
  const asking = Boolean(one(".wild-picker:not([hidden]), .which-target:not([hidden])"));
  for (const part of all(".snap-play > div")) part.classList.toggle("covered", asking);
}

function fill(slot, pick) {
  const key = pick ? `${pick.button.id}/${pick.value}` : "";
  if ((slot.dataset.holds ?? "") === key) return; // redrawing under a finger would lose the tap
  slot.dataset.holds = key;
  slot.classList.toggle("card-gap", !pick);
  slot.replaceChildren(...(pick ? [pick.button.firstElementChild.cloneNode(true)] : []));
  if (pick?.value !== undefined) {
    slot.append(Object.assign(document.createElement("b"), { textContent: pick.value }));
  }
}

function toggle(button) {
  const place = picks.findIndex((pick) => pick.button === button);
  changedAt = Date.now();
  aim.follow(picks.length > 0);
  if (place < 0) picks.push({ button });
  else {
    picks.splice(place, 1);
    // The cards after it have moved up, so the signs between them must be chosen again.
    for (const signs of all(".signs").slice(Math.max(0, place - 1))) {
      for (const sign of signs.children) press(sign, false);
    }
  }
  draw();
  if (unnamedWild()) {
    one(".answer").value = "";
    one(".answer").focus({ preventScroll: true });
    drawn();
  }
}

function choose(sign) {
  changedAt = Date.now();
  for (const each of sign.parentElement.children) press(each, each === sign);
}

function putWildBack() {
  const { button } = unnamedWild();
  toggle(button);
  button.focus({ preventScroll: true });
}

/** True, false, or undefined if the child hasn't chosen. */
function isMinus(signs) {
  if (signs.dataset.minus === "false") return false;
  const chosen = Array.from(signs.children).find(isPressed);
  return chosen && chosen.dataset.sign === "-";
}

export const moves = {
  claim(button) {
    if (!aim.first()) return "target";
    if (picks.length < 2) return "equation";
    if (unnamedWild()) return "number";
    const minuses = [false, ...all(".signs").map(isMinus)];
    const terms = picks.map(({ button, value }, place) => ({
      card: Number(button.dataset.card),
      minus: minuses[place],
      value,
    }));
    if (terms.some((term) => term.minus === undefined)) return "sign";
    // The question of which target covers the cards, so it repeats them.
    const signs = minuses.map((minus, place) => (!place ? "" : minus ? "− " : "+ "));
    const numbers = picks.map(({ button, value }, place) => signs[place] + (value ?? button.dataset.value));
    one(".own-sum").textContent = `${numbers.join(" ")} =`;
    const target = aim.meantBy(button, changedAt);
    drawn();
    if (target !== undefined) return { kind: "claim", data: { terms, target }, accepted: startAgain };
  },
  discard_for_target() {
    if (!aim.first()) return "target";
    if (picks.length !== 1) return "one_card";
    const card = Number(picks[0].button.dataset.card);
    return { kind: "discard", data: { card, target: aim.first().id }, accepted: startAgain };
  },
  swap: () => (aim.latest() ? { kind: "swap", data: { target: aim.latest().id }, accepted: startAgain } : "target"),
  name_wild(form) {
    const value = typedNumber(form);
    if (value === null) return "number";
    if (!form.dataset.allowed.split(" ").includes(String(value))) return "wild";
    const wild = unnamedWild();
    wild.value = value;
    draw();
    wild.button.focus({ preventScroll: true });
  },
};

table.addEventListener("click", ({ target }) => {
  if (!one(".equation")) return;
  const card = target.closest(".hand button");
  const sign = target.closest("[data-sign]");
  const inSlot = picks[all(".slot").indexOf(target.closest(".slot"))];
  if (card) toggle(card);
  else if (inSlot) toggle(inSlot.button);
  else if (sign) choose(sign);
  else if (target.closest("[data-put-back]")) putWildBack();
  else if (target.closest("[data-go-back]")) {
    one(".which-target").hidden = true;
    drawn();
  }
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (unnamedWild()) {
    if (key === "Escape") putWildBack();
  } else if ((key === "+" || key === "-") && !ctrlKey && !metaKey) {
    const gaps = all(".signs.needed");
    const gap = gaps.find((signs) => isMinus(signs) === undefined) ?? gaps.pop();
    const sign = gap?.querySelector(`[data-sign="${key}"]`);
    if (sign) choose(sign);
  }
});

onDrawn((swapped) => {
  if (swapped.has("mine")) {
    picks = [];
    aim.forget();
  }
  draw();
  if (!swapped.has("prompt")) return;
  const pause = Number(one("[data-pause-ms]")?.dataset.pauseMs ?? 0);
  table.classList.toggle("paused", pause > 0);
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => table.classList.remove("paused"), pause);
});
