// ArithmeTic's moves are made as at a table, and then posted in an ordinary form.
import { moves } from "../table/arithmetic.js";
import { all, nudge, one, press, table } from "../table/screen.js";

const form = one("#move");

function play(element) {
  const kind = element.dataset.move;
  const move = kind in moves ? moves[kind](element) : { kind, data: {} };
  if (typeof move === "string") return nudge(move);
  for (const [name, value] of Object.entries({ kind, ...move.data })) {
    form.elements[name].value = [value].flat().join(" ");
  }
  form.submit();
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-move]");
  if (button) play(button);
});

table.addEventListener("submit", (event) => {
  event.preventDefault();
  play(event.target);
});

// A move that wasn't taken comes back, so that it needn't be made again.
const picked = form.elements.cards.value.split(" ");
for (const card of all(".hand button")) press(card, picked.includes(card.dataset.card));
if (one(".answer")) one(".answer").value = form.elements.said.value.replace("-", "−");
