// Fills the dialog with one submission, from the data that details.py writes.

const NARROW_REACH = 16; // characters on each side of a mark, which fit a phone
let submissions, texts; // parsed at the first click, so that a large page opens quickly

function collapsible(summary, isOpen, content) {
  const node = element("details", "", element("summary", "", ...summary));
  const fill = () => {
    const isEmpty = node.children.length === 1; // it holds only its summary
    if (isEmpty) node.append(...content().filter(Boolean));
  };
  node.addEventListener("toggle", fill);
  node.open = isOpen;
  if (isOpen) fill();
  return node;
}

function figure([svg, caption]) {
  if (!texts[svg]) return element("figure", "", element("figcaption", "quiet", texts[caption]));
  const image = new Image(); // as an image, an SVG can neither run nor fetch anything
  image.src = "data:image/svg+xml," + encodeURIComponent(texts[svg]);
  image.alt = texts[caption];
  return element("figure", "", image, element("figcaption", "quiet", image.alt));
}

// Returns the texts on each side of a mark, with the marked line cut close to it.
function narrow(before, after) {
  const head = before.replace(new RegExp(`^.{4,}(.{${NARROW_REACH}})(?![^])`, "mu"), "...$1");
  const tail = after.replace(new RegExp(`^(.{${NARROW_REACH}}).{4,}`, "u"), "$1...");
  return [head, tail];
}

function excerpt([label, ...indexes], isWide) {
  const [before, marked, after] = indexes.map((index) => texts[index]);
  let content = [before];
  if (marked !== undefined) {
    const [head, tail] = isWide ? [before, after] : narrow(before, after);
    content = [head, element("mark", label, marked), tail];
  }
  return element("div", "", element("h3", "quiet", label), element("pre", "", ...content));
}

function quote(sections) {
  const build = (isWide) =>
    element("div", isWide ? "excerpts widened" : "excerpts", ...sections.map((one) => excerpt(one, isWide)));
  let [shown, other] = [build(false), build(true)];
  if (shown.textContent === other.textContent) return element("div", "quoted", shown);
  const button = element("button", "control widen", "Show more");
  button.addEventListener("click", () => {
    shown.replaceWith(other);
    [shown, other] = [other, shown];
    button.textContent = shown.matches(".widened") ? "Show less" : "Show more";
  });
  return element("div", "quoted", shown, button);
}

function failure([column, name, verdict, message, [[how, origin], ...sections], picture], isOpen) {
  const summary = [element("b", verdict, verdict), ` on test ${column + 1}: ${texts[name]}`];
  return collapsible(summary, isOpen, () => [
    element("p", `message ${verdict}`, texts[message]),
    element("p", "quiet", `${how}: ${texts[origin]}`),
    element("div", "evidence", quote(sections), picture && figure(picture)),
  ]);
}

function source([name, text], isOpen) {
  const code = texts[text];
  const numbers = code.split("\n").map((_, index) => index + 1).join("\n");
  const listing = element("div", "source", element("pre", "", numbers), element("pre", "", code));
  return collapsible([`Source: ${name}`], isOpen, () => [listing]);
}

function showSubmission({ number, column }) {
  submissions ??= JSON.parse(document.getElementById("submissions").textContent);
  texts ??= JSON.parse(document.getElementById("texts").textContent);
  const { title, verdict, facts, missed, message, compiler, groups = [], failures = [], sources = [] } = submissions[number];
  const chosen = Math.max(0, failures.findIndex(([failedColumn]) => failedColumn === column));
  const failed = failures.map((test, index) => failure(test, index === chosen));
  const log = texts[compiler];
  const parts = [
    element("p", "quiet", facts.join(" · ")),
    missed && element("p", "message WA", `Not as expected: ${missed}`),
    element("ul", "groups", ...groups.map((group) => element("li", "", group))),
    message && element("p", `message ${verdict}`, message),
    ...failed,
    log && collapsible(["Compiler"], verdict === "CE", () => [element("pre", "", log)]),
    ...sources.map((file, index) => source(file, index === 0)),
  ];
  const detail = document.getElementById("detail");
  document.getElementById("title").replaceChildren(element("b", verdict, verdict), ` ${title}`);
  detail.replaceChildren(...parts.filter(Boolean));
  detail.parentElement.scrollTop = 0;
  if (chosen) failed[chosen].scrollIntoView();
}
