// Which target an equation is for. In the race it can change while the child is working, and
// guessing either way would record right arithmetic as wrong. So when in doubt, we ask.
import { all, one, table } from "./screen.js";

// Too soon for a child to have read a new target, let alone made it.
const UNNOTICED_MS = 2500;
// A child who was looking at their cards may start on a target that went this long ago.
const REMEMBERED_MS = 6000;
const MOST_OFFERED = 3;

let seen = []; // {id, value, face, at}, oldest first
let pressedAt = 0;

export const first = () => seen[0];
export const latest = () => seen[seen.length - 1];

export function forget() {
  seen = [];
}

/** Notes the target that is showing. Earlier ones matter only once cards have been picked. */
export function follow(building) {
  const target = one("#target");
  const id = Number(target?.dataset.target);
  if (target && id !== latest()?.id) {
    const { value } = target.dataset;
    const now = { id, value, face: target.firstElementChild, at: Date.now() };
    seen = [...seen.filter((earlier) => earlier.value !== value), now];
  }
  if (!building) seen = !target ? [] : seen.slice(Date.now() - latest().at < REMEMBERED_MS ? -2 : -1);
  if (seen.length > MOST_OFFERED) seen.splice(1, 1);
  const shown = seen.slice(building ? -2 : -1);
  for (const place of all(".aim")) place.replaceChildren(...shown.map(({ face }) => face.cloneNode(true)));
}

/** The target's id, or undefined if the child has first to be asked. */
export function meantBy(button, changedAt) {
  const question = one(".which-target");
  question.hidden = true;
  if ("for" in button.dataset) return Number(button.dataset.for);
  if (seen.length === 1) return seen[0].id;
  const wentAt = seen[1].at;
  if (changedAt <= wentAt && pressedAt - wentAt < UNNOTICED_MS) return seen[0].id;

  one(".targets").replaceChildren(...seen.map(choice));
  question.hidden = false;
}

function choice({ id, face }) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "card-button" });
  Object.assign(button.dataset, { move: "claim", for: id, focus: "" });
  button.append(face.cloneNode(true));
  return button;
}

for (const type of ["pointerdown", "keydown"]) table.addEventListener(type, () => (pressedAt = Date.now()));
