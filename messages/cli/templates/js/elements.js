// Making elements. Text only ever enters the page as a text node.

const byId = (id) => document.getElementById(id);

function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, attributes, children) {
  assign(element, attributes).append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(byId("hatch").namespaceURI, tag), attributes, children);

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The address of a shape in `marks.html`. */
function shapeOf(kind, side) {
  if (kind.endsWith("monster")) return `#${kind}`;
  return `#${kind === "summon" ? "minion" : kind}-${side}`;
}

/** A unit's mark, centred on the origin. The classes `down` and `unseen` change its look. */
function markOf(unit) {
  const mark = svg("g", { class: `mark ${unit.kind} ${unit.side}` });
  mark.append(svg("use", { class: "body", href: shapeOf(unit.kind, unit.side) }));
  if (unit.kind === "champion") mark.append(svg("text", {}, [...unit.name].slice(0, 2).join("")));
  if (unit.kind === "champion" || STRUCTURES.has(unit.kind)) mark.append(svg("use", { class: "cross", href: "#cross" }));
  return mark;
}

function minutesText(time) {
  const seconds = Math.floor(time / SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const clockText = (time) => (match.is_estimated ? "~" : "") + minutesText(time);

const pointsText = (points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
