// Arrow keys go between the table's buttons, in the same order as Tab.
import { all, isShown } from "./screen.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

document.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || event.target.matches("input, .marked")) return;
  const buttons = all("#centre button:enabled, #mine button:enabled, #mine a").filter(isShown);
  const at = buttons.indexOf(document.activeElement);
  buttons[at < 0 ? 0 : (at + step + buttons.length) % buttons.length]?.focus();
  event.preventDefault();
});
