import { typedNumber } from "./keypad.js";
import { isPressed, press, table } from "./screen.js";

function picked() {
  return Array.from(table.querySelectorAll('.hand [aria-pressed="true"]'), (card) => card.dataset.card);
}

function answer(form) {
  const said = typedNumber(form);
  if (said === null) return "number";
  return { kind: form.dataset.move, data: { question: form.dataset.question, said } };
}

export const moves = {
  take: (pile) => ({ kind: "take", data: { source: pile.dataset.source } }),
  discard() {
    const [card] = picked();
    return card ? { kind: "discard", data: { card } } : "one_card";
  },
  lay_down({ dataset: { call } }) {
    const cards = picked();
    if (call === "nothing" && cards.length) return "no_group";
    if (call !== "nothing" && cards.length < 2) return "group";
    return { kind: "lay_down", data: { cards, call } };
  },
  answer,
  correct: answer,
  agree: (button) => ({ kind: "check", data: { said: Number(button.dataset.claim) } }),
  check(form) {
    const said = typedNumber(form);
    return said === null ? "number" : { kind: "check", data: { said: said * form.dataset.sign } };
  },
};

table.addEventListener("click", (event) => {
  const card = event.target.closest('[data-pick="one"] button, [data-pick="many"] button');
  if (!card) return;
  const hand = card.parentElement;
  if (hand.dataset.pick === "one") for (const each of hand.querySelectorAll("button")) press(each, each === card);
  else press(card, !isPressed(card));
});
