// Builds elements. Text only ever goes in as text nodes, so a world cannot write markup.

export const $ = (selector) => document.querySelector(selector);

/** `h("button.chip", {onclick, title, style: {"--size": 2}}, "text", child)` */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return furnish(element, properties, children);
}

export function svg(tag, properties = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

function furnish(element, properties, children) {
  for (const [key, value] of Object.entries(properties)) {
    if (value == null || value === false) continue;
    if (key === "style") style(element, value);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function style(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(name, value ?? "");
}

/** Replaces an element's children. Focus stays with a child of the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) fragment.append(child);
  }
  element.replaceChildren(fragment);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

/** Scrolls a box, and never the page, until a child of it shows. */
export function reveal(box, child) {
  if (!child) return;
  const [outer, inner] = [box.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}
