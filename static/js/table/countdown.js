import { onDrawn } from "./screen.js";

let endsAt = 0;

function tick() {
  const timer = document.querySelector("[data-ms-left]");
  if (!timer) return;
  const seconds = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

onDrawn((swapped) => {
  if (!swapped.has("status")) return;
  endsAt = performance.now() + Number(document.querySelector("[data-ms-left]")?.dataset.msLeft);
  tick();
});
setInterval(tick, 250);
