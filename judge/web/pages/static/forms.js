// Sends a form without leaving the page, so that a refusal loses nothing that was typed.

const PATIENCE_MS = 15000;
const latestSending = new WeakMap();

function connectForms() {
  // A quick server has answered before the second half of a double click.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.type === "submit") event.preventDefault();
  });
  document.addEventListener("formdata", ({ formData }) => signFields(formData), { capture: true });
  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    if (event.defaultPrevented || !("async" in event.target.dataset)) return;
    event.preventDefault();
    sendForm(event.target, event.submitter);
  });
}

// Signing in changes the token against forgery, also for the pages that are open in other tabs.
function signFields(fields) {
  if (!fields.has("csrfmiddlewaretoken")) return;
  const { contest, viewer } = document.body.dataset;
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`token-${contest}=`));
  if (cookie) fields.set("csrfmiddlewaretoken", cookie.split("=")[1]);
  fields.set("viewer", viewer);
}

async function sendForm(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  const sending = new AbortController();
  latestSending.get(form)?.abort();
  latestSending.set(form, sending);
  showFormState(form, { isBusy: true });
  const isSolution = form.id === "solution";
  // The request goes on, since a large file on a slow line needs its time.
  const advice = isSolution ? "Wait, or send it again: it will count only once." : "It may still arrive.";
  const timer = setTimeout(() => showFormState(form, { trouble: `The server has not answered yet. ${advice}` }), PATIENCE_MS);
  try {
    const fields = new FormData(form);
    if (button?.name) fields.set(button.name, button.value);
    if (isSolution) await completeSolution(form, fields);
    const answer = await post(form.getAttribute("action"), fields, sending.signal);
    showFormState(form, {});
    if (answer.location) return location.assign(answer.location);
    showNotice(answer.message);
    if (isSolution) noteSolutionSent(form, fields);
    else form.reset();
    if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
  } catch (error) {
    if (!sending.signal.aborted) showFormState(form, { trouble: error.message });
    return;
  } finally {
    clearTimeout(timer);
  }
  await refresh();
  if (isSolution) document.getElementById(button?.value === "try" ? "trial" : "attempts").scrollIntoView({ block: "nearest" });
}

function showFormState(form, { isBusy = false, trouble = "" }) {
  if (isBusy) form.setAttribute("aria-busy", "true");
  else form.removeAttribute("aria-busy");
  form.querySelector(".refusal")?.remove();
  if (!trouble) return;
  const refusal = Object.assign(document.createElement("p"), { className: "refusal", textContent: trouble });
  refusal.setAttribute("role", "alert");
  form.append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
  showNotice("");
}

async function post(address, fields, signal) {
  let reply, answer;
  try {
    reply = await fetch(address, { method: "POST", body: fields, headers: { "X-Live": "shown" }, signal });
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
