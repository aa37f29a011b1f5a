// Joins the parts to this page.
connectTheme(document.getElementById("theme"));
connectSearch(document.getElementById("filter"), document.querySelectorAll("[data-searched]"));
document.querySelectorAll(".frame").forEach(connectTable);

const openSubmission = connectDialog(document.querySelector("dialog"), showSubmission);
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  const column = Number(target.closest("[data-test]")?.dataset.test);
  if (opener) openSubmission({ number: Number(opener.dataset.open), column });
});
