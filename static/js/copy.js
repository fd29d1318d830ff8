for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // navigator.clipboard is missing over plain HTTP, which is how many schools run.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
