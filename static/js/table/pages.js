// Worked answers come one at a time, before the round's result.
import { all, drawn, table } from "./screen.js";

table.addEventListener("click", (event) => {
  const button = event.target.closest("[data-page-to]");
  if (!button) return;
  all("[data-page]").forEach((page, n) => (page.hidden = n !== Number(button.dataset.pageTo)));
  drawn();
});
