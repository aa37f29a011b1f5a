// Tells the server which messages have been on the screen, since only those count as read.

const seenMessages = new Set();

function connectMessages() {
  const address = document.body.dataset.poll;
  setInterval(() => {
    const countBefore = seenMessages.size;
    const unread = [...document.querySelectorAll("[data-unread]")];
    for (const message of unread.filter(isEndInView)) seenMessages.add(message.dataset.unread);
    // Those that the server has noted are left out, since a poll that names none costs it less.
    const seen = unread.map((message) => message.dataset.unread).filter((id) => seenMessages.has(id));
    document.body.dataset.poll = seen.length ? `${address}&seen=${seen.join(",")}` : address;
    if (seenMessages.size > countBefore) refresh();
  }, 250);
}

function isEndInView(element) {
  const end = Math.floor(element.getBoundingClientRect().bottom);
  const isBelowBar = end > document.getElementById("pinned").getBoundingClientRect().bottom;
  return !document.hidden && isBelowBar && end <= visualViewport.offsetTop + visualViewport.height;
}
