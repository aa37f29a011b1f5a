// A problem's page: the samples' buttons, and the form for a solution.

// With it the server knows a solution that this page sends again, and makes no second submission.
const nonce = crypto.getRandomValues(new Uint32Array(4)).join("-");

function connectSolution(form) {
  const { file, source, language } = form.elements;
  const removeButton = document.getElementById("remove-file");
  file.addEventListener("change", () => {
    const hasFile = file.files.length > 0;
    removeButton.hidden = !hasFile;
    if (source) source.disabled = hasFile;
    if (hasFile && language) chooseLanguage(language, file.files[0].name);
  });
  removeButton.addEventListener("click", () => {
    removeFile(form);
    file.focus();
  });
  if (!source) return;
  // A draft lasts as long as the tab, so the next person at this computer does not find it.
  const draftKey = `draft ${document.body.dataset.viewer} ${form.dataset.problem}`;
  source.value ||= sessionStorage.getItem(draftKey) ?? "";
  source.addEventListener("input", () => sessionStorage.setItem(draftKey, source.value));
  if ([...language.options].some((option) => option.value === localStorage.getItem("language"))) {
    language.value ||= localStorage.getItem("language");
  }
}

function chooseLanguage(select, fileName) {
  const fits = (option) => option.dataset.extensions?.split(" ").some((ending) => fileName.toLowerCase().endsWith(ending));
  const fitting = [...select.options].find(fits);
  if (fitting && !fits(select.selectedOptions[0])) select.value = fitting.value;
}

function removeFile(form) {
  form.elements.file.value = "";
  form.elements.file.dispatchEvent(new Event("change"));
}

async function completeSolution(form, fields) {
  const files = [...form.elements.file.files];
  const size = new Blob([...files, fields.get("source") ?? ""]).size;
  if (size > Number(form.dataset.mostBytes)) throw new Error(`It is larger than the limit of ${form.dataset.mostSize}.`);
  try {
    await Promise.all(files.map((file) => file.arrayBuffer()));
  } catch {
    removeFile(form);
    throw new Error("The file has changed since you chose it. Choose it again.");
  }
  fields.set("nonce", nonce);
}

function noteSolutionSent(form, fields) {
  if (fields.get("language")) localStorage.setItem("language", fields.get("language"));
  if (fields.get("action") !== "try") removeFile(form);
}

function connectSamples(form) {
  for (const code of document.querySelectorAll(".sample code")) {
    if (code.textContent.endsWith("\n…")) continue; // it is cut short, and only the download is whole
    const box = code.closest("div");
    const tools = Object.assign(document.createElement("span"), { className: "tools" });
    const addButton = (text, act) => {
      const button = Object.assign(document.createElement("button"), { textContent: text, onclick: act });
      button.setAttribute("aria-label", `${text}: ${box.querySelector("b").textContent}`);
      tools.append(button);
    };
    const text = `${code.textContent}\n`;
    if (form.elements.input && !box.previousElementSibling) {
      addButton("Try", () => {
        document.getElementById("trying").open = true;
        form.elements.input.value = text;
        form.elements.input.focus();
      });
    }
    addButton("Copy", () => showNotice(copyText(text) ? "Copied." : "The browser does not allow copying."));
    box.append(tools);
  }
}

// navigator.clipboard exists only under HTTPS, which a room's own network seldom has.
function copyText(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  return document.execCommand("copy");
}
