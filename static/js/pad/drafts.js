// What has been tapped but not sent survives a reload, or a visit to another page, in this tab.
// A form's data-draft changes once its entry is stored, which drops the draft.

export function keep(form, draft) {
  try {
    sessionStorage.setItem(form.action, JSON.stringify([form.dataset.draft, draft]));
  } catch {
    // Storage is blocked or full, and the page works without it.
  }
  // The draft is now newer than whatever the address began it with.
  if (location.search) history.replaceState(null, "", form.dataset.address ?? location.pathname);
}

export function kept(form) {
  try {
    const [version, draft] = JSON.parse(sessionStorage.getItem(form.action));
    return version === form.dataset.draft ? draft : null;
  } catch {
    return null;
  }
}
