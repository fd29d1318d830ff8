// Entering five real cards: three taps make a card, and the next place is then ready.
import { all, drawn, one, press } from "../table/screen.js";
import { keep, kept } from "./drafts.js";

const PARTS = ["number", "shape", "colour"];
const form = one("#hand-form");
const deck = one("#deck").content;
const places = all(".place");

const given = form.elements.hand.value.split(" ").filter(Boolean);
const cards = (given.length ? null : kept(form)) ?? places.map((_, at) => given[at]?.split("-") ?? ["", "", ""]);

const isWhole = (card) => card.every(Boolean);
const nameOf = (card) => card.join("-");
const isTwice = (card) => isWhole(card) && cards.filter((other) => nameOf(other) === nameOf(card)).length > 1;
const firstGap = () => cards.findIndex((card) => !isWhole(card));
const lastTwice = () => cards.map(isTwice).lastIndexOf(true);

let current = Math.max(0, lastTwice() < 0 ? firstGap() : lastTwice());

function faceOf(card) {
  if (isWhole(card)) return [deck.querySelector(`[data-card="${nameOf(card)}"]`).cloneNode(true)];
  return card.filter(Boolean).map((part) => one(`[data-choice="${part}"] > *`).cloneNode(true));
}

function draw() {
  places.forEach((place, at) => {
    press(place, at === current);
    place.classList.toggle("twice", isTwice(cards[at]));
    place.querySelector(".face").replaceChildren(...faceOf(cards[at]));
  });
  for (const button of all("[data-choice]")) press(button, cards[current].includes(button.dataset.choice));
  form.elements.hand.value = cards.filter(isWhole).map(nameOf).join(" ");
}

function explain(fault) {
  for (const notice of all("[data-fault]")) notice.hidden = notice.dataset.fault !== fault;
  drawn("mine");
}

function choose(button) {
  const card = cards[current];
  card[PARTS.indexOf(button.parentElement.dataset.part)] = button.dataset.choice;
  if (isWhole(card) && !isTwice(card) && firstGap() >= 0) current = firstGap();
  keep(form, cards);
  explain(lastTwice() < 0 ? null : "card_twice");
}

form.addEventListener("click", ({ target }) => {
  const place = target.closest(".place");
  const button = target.closest("[data-choice]");
  if (place) current = places.indexOf(place);
  else if (button) choose(button);
  else return;
  draw();
});

form.addEventListener("submit", (event) => {
  if (firstGap() < 0 && lastTwice() < 0) return keep(form, cards);
  event.preventDefault();
  current = lastTwice() < 0 ? firstGap() : lastTwice();
  explain(lastTwice() < 0 ? "five_cards" : "card_twice");
  draw();
});

draw();
