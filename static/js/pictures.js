// The picture pad. A chosen picture shows for a moment, then turns face down.
(() => {
  const form = document.querySelector(".picture-form");
  if (!form) return;
  const SHOWN_MS = 700;
  const slots = [...form.querySelectorAll(".picture-slots li")];
  const undo = form.querySelector("[data-undo]");
  const status = form.querySelector("[role=status]");
  const chosen = [];
  let sending;

  function update() {
    slots.forEach((slot, index) => slot.classList.toggle("is-filled", index < chosen.length));
    status.textContent = chosen.length ? slots[chosen.length - 1].dataset.said : status.dataset.none;
    undo.disabled = !chosen.length;
  }

  function choose(button) {
    // Nobody's pictures repeat, so a second tap on one is a slip.
    if (chosen.length === slots.length || chosen.includes(button.dataset.picture)) return;
    const glimpse = button.querySelector("img").cloneNode();
    slots[chosen.length].append(glimpse);
    setTimeout(() => glimpse.remove(), SHOWN_MS);
    chosen.push(button.dataset.picture);
    update();
    if (chosen.length === slots.length) sending = setTimeout(send, SHOWN_MS);
  }

  function takeBack() {
    if (!chosen.length) return;
    clearTimeout(sending);
    chosen.pop();
    slots[chosen.length].querySelector("img")?.remove();
    update();
  }

  function send() {
    form.elements.pictures.value = chosen.join(" ");
    form.submit();
    form.elements.pictures.value = "";
  }

  const buttons = [...form.querySelectorAll("[data-picture]")];
  for (const button of buttons) button.addEventListener("click", () => choose(button));
  undo.addEventListener("click", takeBack);

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Backspace") return takeBack();
    const columns = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const from = buttons.indexOf(document.activeElement);
    buttons[from < 0 ? 0 : from + step]?.focus();
  });
})();
