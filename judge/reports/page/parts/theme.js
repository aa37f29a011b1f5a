// Starts with the system's choice of light or dark, which the button then flips.
function connectTheme(button) {
  const classes = document.documentElement.classList;
  classes.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  button.addEventListener("click", () => classes.toggle("dark"));
}
