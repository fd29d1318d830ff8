// After a wrong code, autofocus leaves the caret in front of it, where Backspace does nothing.
(() => {
  const input = document.querySelector("input[name=code]");
  input.setSelectionRange(input.value.length, input.value.length);
})();
