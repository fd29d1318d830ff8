// Picking cards and typing stay in the browser. Only a whole move goes to the server.
// Nothing here may add anything up: the child does the arithmetic.
import * as arithmetic from "./arithmetic.js";
import "./countdown.js";
import "./keypad.js";
import { send } from "./link.js";
import { nudge, table } from "./screen.js";
import * as snap from "./snap.js";

// Each takes the pressed element. It returns a move, the name of a nudge, or nothing.
const moves = { ...arithmetic.moves, ...snap.moves };

function play(element) {
  const kind = element.dataset.move;
  const move = kind in moves ? moves[kind](element) : { kind, data: {} };
  if (typeof move === "string") nudge(move);
  else if (move) send(move);
}

let lastClickCount = 0;

table.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-move], .key-done");
  if (!button) return;
  // The second half of a double tap would land on whatever replaced the button.
  const repeat = event.detail > 1 && lastClickCount === event.detail - 1;
  lastClickCount = event.detail;
  if (repeat) event.preventDefault();
  else if (button.dataset.move) play(button);
});

table.addEventListener("submit", (event) => {
  event.preventDefault();
  play(event.target);
});
