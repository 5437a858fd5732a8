// Text reaches the document only as text nodes and attribute values, never as markup.

const parts = JSON.parse(document.getElementById("parts").textContent);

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
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ").trim();
  return fill(node, attributes, children);
}

function svg(tag, attributes, ...children) {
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

function show(id, ...children) {
  morph(document.getElementById(id), [...el("div", null, children).childNodes]);
}

const digits = new Intl.NumberFormat("en-US").format;
const naturally = new Intl.Collator("en", { numeric: true }).compare;

// say fills a template of the catalogue, by the same rules as the program.
function say(key, values) {
  return parts.words[key].replace(/\{(\w+)(:n)?(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, grouped, one, many) => {
    if (one !== undefined) return values[name] === 1 ? one : many;
    return grouped ? digits(values[name]) : values[name];
  });
}

function joined(...words) {
  return words.filter(Boolean).join(" · ");
}

function link(place) {
  return "#" + new URLSearchParams(place);
}

// Lists grow on request. Their lengths are forgotten when the view changes.
const lengths = new Map();

function some(name, items, first, draw) {
  const length = lengths.get(name) || first;
  const rest = items.length - length;
  return [
    items.slice(0, length).map(draw),
    rest > 0 && el("button.more", { "data-do": "more", "data-list": name, "data-length": length + Math.max(first, 100) },
      say("more", { count: rest })),
  ];
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
