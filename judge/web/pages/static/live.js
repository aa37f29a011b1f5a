"use strict";
// Keeps the page's live regions up to date, by fetching the page again and swapping what differs.

const POLL_MS = { pending: 1000, usual: 5000, hidden: 20000 };
const lastSeen = new Map();
let pollTimer;
let pollNumber = 0;

function connectLiveRegions() {
  for (const region of document.querySelectorAll("[data-live]")) lastSeen.set(region.id, describeRegion(region));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  schedulePoll();
}

// The token against forgery and the clock's digits differ in every reply, and change nothing.
function describeRegion(region) {
  return region.innerHTML.replace(/"csrfmiddlewaretoken" value="\w+"/g, "").replace(/(data-until="\d+">)[^<]*/g, "$1");
}

function schedulePoll() {
  const pace = document.hidden ? "hidden" : document.querySelector("[data-pending]") ? "pending" : "usual";
  clearTimeout(pollTimer);
  pollTimer = setTimeout(refresh, POLL_MS[pace]);
}

async function refresh() {
  if (!document.body.dataset.poll) return;
  const number = ++pollNumber;
  let trouble = "";
  try {
    const headers = { "X-Live": "shown", "X-Viewer": document.body.dataset.viewer };
    const reply = await fetch(document.body.dataset.poll, { headers, signal: AbortSignal.timeout(20000) });
    const text = await reply.text();
    if (number !== pollNumber) return;
    if (reply.ok) showFresh(new DOMParser().parseFromString(text, "text/html"));
    else trouble = JSON.parse(text).message;
  } catch {
    trouble = "The server does not answer, so this page may be out of date. Trying again…";
  }
  if (number !== pollNumber) return;
  Object.assign(document.getElementById("offline"), { textContent: trouble, hidden: !trouble });
  schedulePoll();
}

function showFresh(fresh) {
  setServerTime(Number(fresh.body.dataset.now));
  document.title = fresh.title;
  for (const region of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(region.id);
    if (!replacement || describeRegion(replacement) === lastSeen.get(region.id)) continue;
    const description = describeRegion(replacement);
    if (swapRegion(region, replacement)) lastSeen.set(region.id, description);
  }
  showClocks();
}

function isInUse(form) {
  const fields = [...form.querySelectorAll("textarea, input:not([type=hidden], [type=checkbox])")];
  return form.hasAttribute("aria-busy") || fields.some((field) => field.value !== field.defaultValue || field === document.activeElement);
}

function describeForm(form) {
  const fixed = form.querySelectorAll("button, [type=hidden]:not([name=csrfmiddlewaretoken])");
  return [form.getAttribute("action"), ...[...fixed].map((field) => field.value)].join(" ");
}

// The reader's place stays: the forms in use, the focus, what is unfolded, and how far a table is scrolled.
// Returns false, and changes nothing, if a form in use would be lost.
function swapRegion(region, replacement) {
  const kept = [...region.querySelectorAll("form")].filter(isInUse);
  const places = kept.map((form) => [...replacement.querySelectorAll("form")].find((other) => describeForm(other) === describeForm(form)));
  if (!places.every(Boolean)) return false;
  const focused = region.contains(document.activeElement) && document.activeElement;
  const focusedTop = focused && focused.getBoundingClientRect().top;
  const states = [...region.querySelectorAll("[id]")].map(({ id, open, scrollLeft }) => ({ id, open, scrollLeft }));
  region.replaceChildren(...replacement.childNodes);
  places.forEach((place, index) => place.replaceWith(kept[index]));
  showLocalTimes(region);
  for (const { id, open, scrollLeft } of states) {
    const element = document.getElementById(id);
    if (element?.tagName === "DETAILS") element.open = open;
    if (element) element.scrollLeft = scrollLeft;
  }
  for (const form of kept) form.closest("details")?.setAttribute("open", "");
  if (focused) restoreFocus(region, focused, focusedTop);
  return true;
}

function restoreFocus(region, focused, top) {
  const nameOf = (element) => element.id || element.getAttribute("href") || element.textContent;
  const twins = [...region.querySelectorAll(focused.tagName)].filter((element) => nameOf(element) === nameOf(focused));
  (focused.isConnected ? focused : twins[0])?.focus({ preventScroll: true });
  if (focused.isConnected) scrollBy(0, focused.getBoundingClientRect().top - top);
}
