// The theme is set before the page is drawn, and the rest once it is read.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark", (localStorage.getItem("dark") ?? String(systemIsDark)) === "true");

document.addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").addEventListener("click", () => {
    localStorage.setItem("dark", document.documentElement.classList.toggle("dark"));
  });
  document.getElementById("sign-out")?.addEventListener("submit", () => sessionStorage.clear());
  const pinned = document.getElementById("pinned");
  const noteHeight = () => document.documentElement.style.setProperty("--pinned", `${pinned.offsetHeight}px`);
  new ResizeObserver(noteHeight).observe(pinned);
  connectLiveRegions();
  connectClocks();
  connectForms();
  const form = document.getElementById("solution");
  if (form) {
    connectSolution(form);
    connectSamples(form);
  }
  connectDrafts();
  if (document.getElementById("threads")) connectMessages();
});
