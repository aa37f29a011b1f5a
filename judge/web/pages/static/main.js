// The theme is set before the page is drawn, and the rest once it is read.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark", (localStorage.getItem("dark") ?? String(systemIsDark)) === "true");

document.addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").addEventListener("click", () => {
    localStorage.setItem("dark", document.documentElement.classList.toggle("dark"));
  });
  document.getElementById("sign-out")?.addEventListener("submit", () => sessionStorage.clear());
  connectLiveRegions();
  connectClocks();
  connectForms();
  const form = document.getElementById("solution");
  if (form) {
    connectSolution(form);
    connectSamples(form);
  }
});
