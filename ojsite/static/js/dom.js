// Build elements. Strings become text nodes, so what a program or a model wrote stays text.

export const byId = (id) => document.getElementById(id);

/** `el("p.notice.error", {onclick, title}, ...children)`. The attributes are optional, and so is each child. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element[name] = value;
      else element.setAttribute(name, value);
    }
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  use.setAttribute("href", `/static/icons.svg#${name}`);
  return fill(svg, use);
}

/** Tell a screen reader. */
export function announce(text) {
  fill(byId("announcer"), el("p", text));
}
