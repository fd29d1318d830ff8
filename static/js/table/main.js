// Picking cards and typing stay in the browser. Only a whole move goes to the server.
// Nothing here may add anything up: the child does the arithmetic.
import * as arithmetic from "./arithmetic.js";
import "./arrows.js";
import "./countdown.js";
import "./double_taps.js";
import { send } from "./link.js";
import "./announcer.js"; // after the link, which hides the reply to its own resend
import "./moments.js";
import "./pages.js";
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

table.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-move]");
  if (button) play(button);
});

// A held Enter would otherwise press every button that the focus moves on to.
table.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

table.addEventListener("submit", (event) => {
  event.preventDefault();
  play(event.target);
});
