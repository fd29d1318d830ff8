// Fills the folded options from the chosen preset. Without this, the server does so on sending.
const form = document.querySelector(".new-session");
const prefills = JSON.parse(document.getElementById("prefills").textContent);

form.addEventListener("change", ({ target }) => {
  if (target.name !== "preset") return;
  for (const [name, value] of Object.entries(prefills[target.value])) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
  form.elements.filled_from.value = target.value;
});
