// Text reaches the document only as text nodes and attribute values, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes || {})) {
    if (name === "style") Object.assign(node.style, value); // the page's policy forbids the attribute
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

// el("p.faint.small", {title: "…"}, children…). Children may be lists, and false ones are left out.
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ").trim();
  return fill(node, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// morph makes a node's children like the new ones while keeping those that match, so that an update
// does not swallow a tap or lose a scroll position.
function morph(parent, children) {
  const old = [...parent.childNodes];
  children.forEach((next, i) => {
    const node = old[i];
    if (!node) return parent.append(next);
    if (node.nodeName !== next.nodeName) return node.replaceWith(next);
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.data !== next.data) node.data = next.data;
      return;
    }
    for (const name of node.getAttributeNames()) {
      if (!next.hasAttribute(name)) node.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (node.getAttribute(name) === value) continue;
      if (name === "style") node.style.cssText = value;
      else node.setAttribute(name, value);
    }
    morph(node, [...next.childNodes]);
  });
  old.slice(children.length).forEach((node) => node.remove());
}

export function show(id, ...children) {
  morph(document.getElementById(id), [...el("div", null, children).childNodes]);
}
