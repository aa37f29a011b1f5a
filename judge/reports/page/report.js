"use strict";

const root = document.documentElement;
const dialog = document.querySelector("dialog");
let details; // parsed at the first click, so that a large page opens quickly

// Strings become text nodes, so nothing that a contestant wrote is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function folded(summary, isOpen, content) {
  const made = element("details", "", element("summary", "", ...summary));
  const fill = () => made.children.length === 1 && made.append(...content().filter(Boolean));
  made.addEventListener("toggle", fill);
  if ((made.open = isOpen)) fill();
  return made;
}

function figure([svg, caption]) {
  const image = new Image(); // as an image, an SVG can neither run nor fetch anything
  image.src = "data:image/svg+xml," + encodeURIComponent(details.texts[svg]);
  image.alt = details.texts[caption];
  return element("figure", "", image, element("figcaption", "quiet", image.alt));
}

function failure([column, name, verdict, message, [[how, origin], ...sections], picture], isOpen) {
  const texts = details.texts;
  const excerpt = ([label, text]) =>
    element("div", "", element("h3", "quiet", label), element("pre", "", texts[text]));
  const summary = [element("b", verdict, verdict), ` on test ${column + 1}: ${texts[name]}`];
  return folded(summary, isOpen, () => [
    element("p", `message ${verdict}`, texts[message]),
    element("p", "quiet", `${how}: ${texts[origin]}`),
    element("div", "evidence", element("div", "excerpts", ...sections.map(excerpt)), picture && figure(picture)),
  ]);
}

function source([name, text], isOpen) {
  const code = details.texts[text];
  const numbers = code.split("\n").map((_, index) => index + 1).join("\n");
  const listing = element("div", "source", element("pre", "", numbers), element("pre", "", code));
  return folded([`Source: ${name}`], isOpen, () => [listing]);
}

function show(number, column) {
  details ??= JSON.parse(document.getElementById("details").textContent);
  const it = details.submissions[number];
  const chosen = Math.max(0, it.failures.findIndex(([at]) => at === column));
  const failures = it.failures.map((each, index) => failure(each, index === chosen));
  const log = details.texts[it.compiler];
  document.getElementById("title").replaceChildren(element("b", it.verdict, it.verdict), " " + it.title);
  document.getElementById("detail").replaceChildren(
    element("p", "quiet", it.facts.join(" · ")),
    it.message && element("p", `message ${it.verdict}`, it.message),
    ...failures,
    log && folded(["Compiler"], it.verdict === "CE", () => [element("pre", "", log)]),
    ...it.sources.map((each, index) => source(each, index === 0)),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
  if (chosen) failures[chosen].scrollIntoView();
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const opener = target.closest("[data-open]");
  if (opener) return show(opener.dataset.open, Number(target.closest("[data-test]")?.dataset.test));
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && isOutside) dialog.close();
});

document.getElementById("filter").addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLocaleLowerCase();
  for (const each of document.querySelectorAll("[data-name]")) {
    each.hidden = !each.dataset.name.toLocaleLowerCase().includes(wanted);
  }
});

root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
document.getElementById("theme").addEventListener("click", () => root.classList.toggle("dark"));
