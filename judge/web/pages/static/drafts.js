// Keeps what is typed or chosen in a form marked data-draft, through reloads and other pages.
// A draft lasts as long as the tab, so the next person at this computer does not find it.

function connectDrafts() {
  document.querySelectorAll("form[data-draft]").forEach(restoreDraft);
  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("[data-draft]")) saveDraft(target.form);
  });
  document.addEventListener("reset", ({ target }) => sessionStorage.removeItem(nameDraft(target)));
}

// Another contest may be at this address later, and another person in this browser.
function nameStored(what) {
  return `${document.body.dataset.contest} ${document.body.dataset.viewer} ${what}`;
}

function nameDraft(form) {
  return nameStored(`draft ${describeForm(form)}`);
}

function saveDraft(form) {
  const values = [...form.querySelectorAll("textarea, select")].map((field) => [field.name, field.value]);
  try {
    sessionStorage.setItem(nameDraft(form), JSON.stringify(values));
  } catch {
    showNotice("This is too long for the browser to keep, so a reload would lose it.");
  }
}

function restoreDraft(form) {
  for (const [name, value] of JSON.parse(sessionStorage.getItem(nameDraft(form))) ?? []) {
    const field = form.elements[name];
    if (field) fillField(field, value);
    if (value) field?.closest("details")?.setAttribute("open", "");
  }
}

// A list may no longer have the choice that was kept.
function fillField(field, value) {
  if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
}
