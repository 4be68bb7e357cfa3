// Each champion at the moment shown. It is also what a screen reader has in place of the map.

/** Which ninth of the map a place is in. */
function regionOf({ x, z }) {
  const third = (value, low, high) => Math.min(Math.floor((3 * (value - low)) / (high - low + 1)), 2);
  const words = [["south", "", "north"][third(z, bounds.south, bounds.north)], ["west", "", "east"][third(x, bounds.west, bounds.east)]];
  return words.filter(Boolean).join("-") || "middle";
}

function tallyOf(unit, lastEvent) {
  const kills = match.events.slice(0, lastEvent + 1).filter((event) => event.kind === "champion");
  const count = (indices) => kills.filter((kill) => indices(kill).some((index) => match.units[index] === unit)).length;
  return [count((kill) => [kill.killer]), count((kill) => [kill.victim]), count((kill) => kill.helpers ?? [])].join(" / ");
}

function rosterRow(unit) {
  const mark = markOf(unit);
  const [tally, state] = [html("span", { class: "figure", title: "Kills / deaths / assists" }), html("small", { class: "figure" })];
  const [health, spoken] = [html("span", { class: "health" }), html("span", { class: "spoken" })];
  const name = (tag, text) => html(tag, { class: "clipped", title: text }, html("bdi", {}, text));
  const icon = svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": true }, mark);
  const row = html("li", {}, icon, name("b", unit.name), tally, name("small", unit.player ?? ""), state, health, spoken);

  moment.follow(({ time, view, lastEvent }) => {
    const down = isOn(unit.down, time);
    const unseen = !down && !isSeen(unit, view, time);
    const [level, share, place] = [valueAt(unit.level, time), valueAt(unit.health, time), placeAt(unit, time)];
    const away = down || unseen;
    mark.classList.toggle("down", down);
    mark.classList.toggle("unseen", unseen);
    row.classList.toggle("away", away);
    health.style.setProperty("--share", `${away ? 0 : share ?? 0}%`);
    health.style.visibility = share === undefined ? "hidden" : "";
    setText(tally, match.has_tallies ? tallyOf(unit, lastEvent) : "");
    setText(state, down ? "dead" : unseen ? "out of sight" : level ? `level ${level}` : "");
    const words = [share !== undefined && `${share}% health`, place && `in the ${regionOf(place)}`];
    setText(spoken, away ? "" : words.filter(Boolean).join(", "));
  });
  return row;
}

/** A side's structures in a row, with those that have no place on the map. */
function structureRow(side) {
  const kinds = [...STRUCTURES];
  const units = kinds.flatMap((kind) => match.units.filter((unit) => unit.kind === kind && unit.side === side));
  const marks = units.map(markOf);
  const icons = units.map((unit, index) => svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, svg("title", {}, unit.name), marks[index]));
  const row = html("div", { class: "structures", role: "img" }, ...icons);
  row.hidden = units.length === 0;
  moment.follow(({ time }) => {
    units.forEach((unit, index) => marks[index].classList.toggle("down", isOn(unit.down, time)));
    const fallen = units.filter((unit) => isOn(unit.down, time)).map((unit) => unit.name);
    assign(row, { "aria-label": `Destroyed: ${fallen.join(", ") || "nothing"}` });
  });
  return row;
}

function startRoster() {
  for (const [side, name] of Object.entries(SIDE_NAMES)) {
    const rows = champions.filter((unit) => unit.side === side).map(rosterRow);
    const parts = [html("h3", { class: "tinted" }, name), structureRow(side), html("ul", {}, ...rows)];
    if (rows.length) byId("roster").append(html("div", { class: side }, ...parts));
  }
  byId("no-champions").hidden = champions.length > 0;
}
