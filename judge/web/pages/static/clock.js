// The clocks run on the server's time, so a wrong clock in this computer misleads nobody.

let serverAheadMs = 0;
let passedDeadline = 0;

function setServerTime(ms) {
  serverAheadMs = ms - Date.now();
}

function connectClocks() {
  setServerTime(Number(document.body.dataset.now));
  showLocalTimes(document);
  showClocks();
  setInterval(showClocks, 250);
}

function showClocks() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const deadline = Number(clock.dataset.until);
    const leftMs = deadline - Date.now() - serverAheadMs;
    const text = showDuration(Math.max(0, Math.floor(leftMs / 1000)));
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("soon", leftMs < 5 * 60 * 1000);
    if (leftMs <= 0 && deadline !== passedDeadline) {
      passedDeadline = deadline;
      refresh();
    }
  }
}

function showDuration(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return `${hours}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
}

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString([], {
      month: "short", day: "numeric", hour: "numeric", minute: "2-digit",
    });
  }
}
