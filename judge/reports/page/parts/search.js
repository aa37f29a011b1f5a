// Unicode does not take these letters apart, though people type them plainly.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ς: "σ" };

// Returns the words of a text, in lower case and without accents.
function foldWords(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const plain = [...bare].map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
  return plain.match(/[^\s\p{P}]+/gu) ?? [];
}

// In each region, shows only the elements whose `data-name` has every typed word, in any order.
function connectSearch(input, regions) {
  const searched = [...regions].filter((region) => region.querySelector("[data-name]"));
  const filters = searched.map(makeFilter);
  searched[0]?.querySelector(".no-match").setAttribute("role", "status");
  input.addEventListener("input", () => {
    const top = input.getBoundingClientRect().bottom;
    const current = searched.find((region) => {
      const box = region.getBoundingClientRect();
      return box.top < top && box.bottom > top;
    });
    for (const filter of filters) filter(input.value.trim());
    current?.scrollIntoView(); // it has shrunk, and the reader would be left far below it
  });
}

function makeFilter(region) {
  const notice = element(region.matches("ul") ? "li" : "p", "no-match");
  region.append(notice);
  return (query) => {
    const words = foldWords(query);
    let isFound = false;
    for (const named of region.querySelectorAll("[data-name]")) {
      const name = foldWords(named.dataset.name).join("");
      named.hidden = !words.every((word) => name.includes(word));
      isFound ||= !named.hidden;
    }
    notice.textContent = isFound ? "" : `No match for “${query}”.`;
  };
}
