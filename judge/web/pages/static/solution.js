// A problem's page: the samples' buttons, and the form for a solution.

function connectSolution(form) {
  const { file, source, language } = form.elements;
  const removeButton = document.getElementById("remove-file");
  file.addEventListener("change", () => {
    const hasFile = file.files.length > 0;
    removeButton.hidden = !hasFile;
    if (source) source.disabled = hasFile;
  });
  removeButton.addEventListener("click", () => {
    removeFile(form);
    file.focus();
  });
  if (language && !language.value) fillField(language, localStorage.getItem(nameStored("language")));
}

// With it the server knows a solution that this tab sends again, and makes no second submission.
function getNonce() {
  const name = nameStored("nonce");
  if (!sessionStorage.getItem(name)) sessionStorage.setItem(name, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return sessionStorage.getItem(name);
}

// The text that was in the box when a file was sent in its place.
function nameReplacedText(form) {
  return nameStored(`replaced ${form.dataset.problem}`);
}

function removeFile(form) {
  form.elements.file.value = "";
  form.elements.file.dispatchEvent(new Event("change"));
}

async function completeSolution(form, fields) {
  const files = [...form.elements.file.files];
  const isReplaced = fields.get("source") && form.elements.source.value === sessionStorage.getItem(nameReplacedText(form));
  if (isReplaced && fields.get("action") !== "try") {
    throw new Error("You have sent a file already in place of this text. Choose a file again, or change the text to send it.");
  }
  const size = new Blob([...files, fields.get("source") ?? ""]).size;
  if (size > Number(form.dataset.maxBytes)) throw new Error(`It is larger than the limit of ${form.dataset.maxSize}.`);
  try {
    await Promise.all(files.map((file) => file.arrayBuffer()));
  } catch {
    removeFile(form);
    throw new Error("The file has changed since you chose it. Choose it again.");
  }
  fields.set("nonce", getNonce());
}

function noteSolutionSent(form, fields) {
  if (fields.get("language")) localStorage.setItem(nameStored("language"), fields.get("language"));
  if (fields.get("action") === "try") return;
  const { source } = form.elements;
  sessionStorage.setItem(nameReplacedText(form), source && !fields.has("source") ? source.value : "");
  removeFile(form);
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
        saveDraft(form);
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
