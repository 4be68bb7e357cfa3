// Explains the marks that this match has.

function startLegend() {
  const KINDS = ["champion", "minion", "summon", "ward", "turret", "inhibitor", "nexus", "monster", "large-monster"];
  const placed = new Set(match.units.filter((unit) => unit.path[0].length || STRUCTURES.has(unit.kind)).map((unit) => unit.kind));

  function icon(kind, side, state) {
    const mark = markOf({ kind, side, name: "" });
    if (state) mark.classList.add(state);
    const viewBox = kind === "minion" || kind === "summon" ? "-4 -7 8 14" : kind === "champion" || kind === "nexus" ? "-12 -12 24 24" : "-8 -8 16 16";
    return svg("svg", { class: kind, viewBox, "aria-hidden": true }, mark);
  }
  const add = (text, ...icons) => byId("legend").append(html("li", {}, ...icons, text));

  for (const kind of KINDS.filter((kind) => placed.has(kind))) {
    const sides = kind.endsWith("monster") ? ["neutral"] : ["order", "chaos"];
    add(kind[0].toUpperCase() + kind.slice(1).replace("-", " "), ...sides.map((side) => icon(kind, side)));
  }
  if (placed.has("champion")) add("Last seen", icon("champion", "order", "unseen"));
  if (placed.has("champion")) add("Dead", icon("champion", "order", "down"));
  if (placed.has("turret")) add("Destroyed", icon("turret", "order", "down"));
  byId("legend").hidden = !bounds;
}
