// Draw a laid-out category with Cytoscape, in the colours of the page's theme.

import cytoscape from "../vendor/cytoscape/cytoscape.js";
import { el } from "./dom.js";
import { BOX } from "./map-layout.js";

const STATES = ["untried", "weak", "learning", "strong"];
const LEAST_ZOOM = 0.8; // below it the names are hard to read, so the graph scrolls instead

export class Graph {
  constructor(container, onChoice) {
    this.container = container;
    const fixed = { userPanningEnabled: false, userZoomingEnabled: false, boxSelectionEnabled: false, autoungrabify: true, autounselectify: true };
    this.cy = cytoscape({ container, style: styles(), ...fixed });
    this.cy.on("tap", "node", ({ target }) => onChoice(target.id()));
    this.cy.on("mouseover mouseout", "node", ({ type }) => container.classList.toggle("pointing", type === "mouseover"));
    // Cytoscape would take every swipe for itself. A tap still reaches it, as the click that the browser makes of it.
    for (const type of ["touchstart", "touchmove", "touchend"]) {
      container.parentElement.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
    }
    const recolour = () => this.cy.style(styles());
    new MutationObserver(recolour).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
    addEventListener("resize", () => this.fit() && this.revealChosen());
  }

  /** `describe` gives the `title`, `state`, `detail` and `outside` of a name. */
  draw(layout, describe) {
    this.layout = layout;
    const signs = Object.fromEntries(STATES.map((state) => [state, probed(state, "content", "--sign").slice(1, -1)]));
    const nodes = [...layout.nodes.values()].map(({ name, x, y }) => {
      const { title, state, detail, outside } = describe(name);
      return { data: { id: name, label: `${title}\n${signs[state]} ${detail}` }, position: { x, y }, classes: [state, outside ? "outside" : "inside"] };
    });
    const edges = layout.arrows.map((path) => ({ data: { source: path[0].name, target: path.at(-1).name, ...bends(path) } }));
    this.cy.elements().remove();
    this.cy.add([...nodes, ...edges]);
    this.fit();
  }

  /** Light up a topic and the way to it, and bring it into view. */
  mark(name) {
    this.cy.elements().removeClass("chosen lit");
    const node = this.cy.getElementById(name).addClass("chosen");
    if (node.empty()) return;
    node.predecessors("edge").union(node.outgoers("edge")).addClass("lit");
    this.revealChosen();
  }

  revealChosen() {
    const node = this.cy.nodes(".chosen");
    if (node.empty()) return;
    const frame = this.container.parentElement;
    const { x1, x2 } = node.renderedBoundingBox();
    if (x1 < frame.scrollLeft || x2 > frame.scrollLeft + frame.clientWidth) frame.scrollLeft = (x1 + x2 - frame.clientWidth) / 2;
  }

  /** Returns whether its size changed. */
  fit() {
    const { width, height } = this.layout;
    const zoom = Math.max(LEAST_ZOOM, Math.min(1.1, this.container.parentElement.clientWidth / width));
    const isResized = zoom !== this.cy.zoom();
    Object.assign(this.container.style, { width: `${Math.floor(width * zoom)}px`, height: `${height * zoom}px` });
    this.cy.resize().viewport({ zoom, pan: { x: 0, y: 0 } });
    return isResized;
  }
}

/** An arrow runs level out of and into each box, and along each lane. Cytoscape wants its bends relative to its ends. */
function bends(path) {
  const half = BOX.width / 2;
  const points = path.slice(1).flatMap((stop, index) => [[path[index].x + half + 10, path[index].y], [stop.x - half - 16, stop.y]]);
  const [from, to] = [path[0], path.at(-1)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  return {
    weights: points.map(([x, y]) => ((x - from.x) * dx + (y - from.y) * dy) / length ** 2),
    distances: points.map(([x, y]) => ((y - from.y) * dx - (x - from.x) * dy) / length),
  };
}

/** A canvas knows nothing of CSS variables, so an element is asked what one comes to. */
function probed(className, property, variable) {
  const probe = document.body.appendChild(el(`span.${className}`));
  probe.style[property] = `var(${variable})`;
  const value = getComputedStyle(probe)[property];
  probe.remove();
  return value;
}

function styles() {
  const colour = (variable, state = "") => probed(state, "color", variable);
  const line = (variable) => ({ "line-color": colour(variable), "target-arrow-color": colour(variable) });
  const text = { label: "data(label)", color: colour("--ink"), "font-size": 12, "font-family": "Inter, system-ui, sans-serif", "line-height": 1.15 };
  const wrapping = { "text-valign": "center", "text-wrap": "wrap", "text-max-width": BOX.width - 8 };
  const route = { "curve-style": "round-segments", "segment-weights": "data(weights)", "segment-distances": "data(distances)", "segment-radii": 10, "edge-distances": "node-position" };
  return Object.entries({
    core: { "active-bg-opacity": 0 },
    node: { ...BOX, ...text, ...wrapping, shape: "round-rectangle", "border-width": 1.25, "overlay-opacity": 0 },
    ...Object.fromEntries(STATES.map((state) => [`.${state}`, { "background-color": colour("--tint", state), "border-color": colour("--tone", state) }])),
    ".outside": { "border-style": "dashed", "background-opacity": 0.4, color: colour("--muted") },
    ".chosen": { "outline-width": 2.5, "outline-offset": 3, "outline-color": colour("--link") },
    edge: { ...route, ...line("--edge"), width: 1.1, "target-arrow-shape": "triangle", "arrow-scale": 0.8, events: "no" },
    ".lit": { ...line("--link"), width: 2.2, "z-index": 1 },
  }).map(([selector, style]) => ({ selector, style }));
}
