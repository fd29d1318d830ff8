// Some browsers bring a page back from memory on "Back" despite no-store, even after sign-out.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.hidden = true;
  location.reload();
});
