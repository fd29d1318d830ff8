// On a phone, the field that is marked may be far below the top of the form.
if (!document.querySelector("[autofocus]")) {
  const marked = [...document.querySelectorAll("[aria-invalid=true]")];
  marked.find((field) => field.offsetParent)?.focus();
}
