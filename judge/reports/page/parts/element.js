// Strings become text nodes, so nothing that a contestant wrote is ever read as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}
