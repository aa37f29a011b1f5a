// Tells the server which messages have been on the screen, since only those count as read.

const seenMessages = new Set();

function connectMessages() {
  const address = document.body.dataset.poll;
  setInterval(() => {
    const countBefore = seenMessages.size;
    for (const message of document.querySelectorAll("[data-unread]")) {
      if (isEndInView(message)) seenMessages.add(message.dataset.unread);
    }
    if (seenMessages.size === countBefore) return;
    document.body.dataset.poll = `${address}&seen=${[...seenMessages].join(",")}`;
    refresh();
  }, 250);
}

function isEndInView(element) {
  const end = Math.floor(element.getBoundingClientRect().bottom);
  const isBelowBar = end > document.getElementById("pinned").getBoundingClientRect().bottom;
  return !document.hidden && isBelowBar && end <= visualViewport.offsetTop + visualViewport.height;
}
