// Sends a form without leaving the page, so that a refusal loses nothing that was typed.

function connectForms() {
  // A quick server has answered before the second half of a double click.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
  });
  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    if (event.defaultPrevented || !("async" in event.target.dataset)) return;
    event.preventDefault();
    sendForm(event.target, event.submitter);
  });
}

async function sendForm(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  form.querySelector(".refusal")?.remove();
  const isSolution = form.id === "solution";
  try {
    const fields = new FormData(form);
    if (button?.name) fields.set(button.name, button.value);
    if (isSolution) await completeSolution(form, fields);
    const answer = await post(form.getAttribute("action"), fields);
    if (answer.location) return location.assign(answer.location);
    showNotice(answer.message);
    if (isSolution) noteSolutionSent(form, fields);
    else form.reset();
    if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
  } catch (error) {
    const refusal = Object.assign(document.createElement("p"), { className: "refusal", textContent: error.message });
    refusal.setAttribute("role", "alert");
    form.append(refusal);
    refusal.scrollIntoView({ block: "nearest" });
    return showNotice("");
  } finally {
    form.removeAttribute("aria-busy");
  }
  await refresh();
  if (isSolution) document.getElementById(button?.value === "try" ? "trial" : "attempts").scrollIntoView({ block: "nearest" });
}

async function post(address, fields) {
  let reply, answer;
  try {
    reply = await fetch(address, { method: "POST", body: fields, headers: { "X-Live": "shown" } });
    answer = await reply.json();
  } catch {
    throw new Error(reply?.status === 413 ? "It is too large to send." : "The server did not answer. Send it again in a moment.");
  }
  if (!reply.ok) throw new Error(answer.message);
  return answer;
}

function showNotice(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  document.getElementById("notices").replaceChildren(...(text ? [notice] : []));
}
