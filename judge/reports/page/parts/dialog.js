// Returns a function that opens the dialog on a subject, which is plain data that `fill` shows.
// An open dialog is an entry in the history, so Back closes it and Forward opens it again.
function connectDialog(dialog, fill) {
  let leaving = null; // a promise, while a step back is under way

  function followHistory() {
    const subject = history.state?.subject;
    if (!subject) return dialog.close();
    dialog.showModal();
    fill(subject);
  }
  addEventListener("popstate", followHistory);
  // After a reload the subject may be another's, since the page may have been written anew.
  if (history.state?.subject) history.replaceState(null, "");

  dialog.addEventListener("close", () => {
    // The event comes late, so there may be two, and a second step back would leave the page.
    if (dialog.open || leaving || !history.state?.subject) return;
    const arrival = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    leaving = arrival.then(() => (leaving = null));
    history.back();
  });
  closeOnBackdrop(dialog);

  return async (subject) => {
    await leaving; // going back takes a moment, and would close the new dialog
    if (history.state?.subject) history.replaceState({ subject }, "");
    else history.pushState({ subject }, "");
    followHistory();
  };
}

// A selection that is dragged out of the dialog also ends in a click on the backdrop.
function closeOnBackdrop(dialog) {
  const isOutside = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  };
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  dialog.addEventListener("click", (event) => {
    if (beganOutside && isOutside(event)) dialog.close();
  });
}
