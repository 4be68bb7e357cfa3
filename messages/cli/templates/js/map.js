// The units on the map, as the chosen side saw them.

const TRAIL = 10 * SECOND;
const BURST = 4 * SECOND;
/** How long a champion's last known place stays marked. */
const MEMORY = 20 * SECOND;

/** How a unit shows: its place and its state, or undefined if it does not. */
function sighting(unit, { time, view }) {
  if (time < unit.from || time >= unit.until) return undefined;
  const down = isOn(unit.down, time);
  const isChampion = unit.kind === "champion";
  // Both sides know where the structures are, and are told of each champion's death.
  const isLandmark = STRUCTURES.has(unit.kind);
  if (down && !isChampion && !isLandmark) return undefined;

  const unseen = !isLandmark && !isSeen(unit, view, time);
  const when = unseen ? lastSeen(unit, view, time) : time;
  if (unseen && !(isChampion && time - when < MEMORY)) return undefined;
  const place = placeAt(unit, when);
  return place && { unit, place, down, unseen };
}

/** Where a champion has just walked, as far back as it was in sight and on foot. */
function trailOf(unit, { time, view }) {
  const places = [];
  for (let past = time; past > time - TRAIL && isSeen(unit, view, past); past -= 4) {
    const place = placeAt(unit, past);
    const later = places.at(-1) ?? place;
    if (!place || Math.hypot(place.x - later.x, place.z - later.z) * match.grain > 700) break;
    places.push(place);
  }
  return places;
}

function startMap() {
  for (const input of byId("views").querySelectorAll("input")) {
    input.checked = input.value === moment.view;
    input.disabled = !match.views.includes(input.value);
    if (input.disabled) input.parentElement.title = "The file does not hold this view";
  }
  byId("views").addEventListener("change", ({ target }) => moment.set({ view: target.value }));
  byId("no-places").hidden = Boolean(bounds);
  if (!bounds) return;

  const [bursts, trails, fixed, small, large, names] = Array.from({ length: 6 }, () => svg("g"));
  byId("units").append(bursts, trails, fixed, small, large, names);
  const marks = new Map();
  const labels = new Map(champions.map((unit) => [unit, { text: svg("text", { class: "label" }, shortName(unit)) }]));
  let frame;

  function shortName({ name }) {
    const letters = [...name];
    return letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : name;
  }

  function addMark(unit) {
    const mark = markOf(unit);
    if (unit.name) mark.append(svg("title", {}, unit.name));
    (unit.kind === "champion" ? large : STRUCTURES.has(unit.kind) ? fixed : small).append(mark);
    marks.set(unit, mark);
    return mark;
  }

  function drawMarks(shown) {
    const present = new Set(shown.map(({ unit }) => unit));
    for (const [unit, mark] of marks) {
      if (present.has(unit)) continue;
      mark.remove();
      marks.delete(unit);
    }
    for (const { unit, x, y, down, unseen } of shown) {
      const mark = marks.get(unit) ?? addMark(unit);
      const size = unit.kind === "champion" ? Math.max(frame.size, 0.9) : frame.size;
      assign(mark, { transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${size})` });
      mark.classList.toggle("down", down);
      mark.classList.toggle("unseen", unseen && !down);
    }
  }

  function drawLabels(shown) {
    const taken = shown.filter(({ unit }) => unit.kind === "champion" || STRUCTURES.has(unit.kind));
    for (const box of taken) box.reachX = box.reachY = (box.unit.kind === "champion" ? 11 : 6) * Math.max(frame.size, 0.9);
    for (const [unit, label] of labels) {
      const owner = frame.size > 0.75 && taken.find((box) => box.unit === unit);
      if (!label.text.isConnected) names.append(label.text);
      label.width ||= label.text.getComputedTextLength();
      const box = owner && roomBeside(owner, label.width, taken, frame, label.direction);
      assign(label.text, { visibility: box ? "visible" : "hidden" });
      if (!box) continue;
      assign(label.text, { x: box.x.toFixed(1), y: box.y.toFixed(1) });
      label.direction = box.direction;
      taken.push(box);
    }
  }

  function drawTrails(shown) {
    const walkers = shown.filter(({ unit, down, unseen }) => unit.kind === "champion" && !down && !unseen);
    trails.replaceChildren(...walkers.map(({ unit }) =>
      svg("polyline", { class: `trail ${unit.side}`, points: pointsText(trailOf(unit, moment).map(frame.project)) })));
  }

  function drawBursts(shown) {
    const recent = match.events.slice(countUntil(eventTimes, moment.time - BURST), countUntil(eventTimes, moment.time));
    bursts.replaceChildren(...recent.flatMap(({ at, side, victim }) => {
      const unit = match.units[victim];
      const place = unit && isSeen(unit, moment.view, at - 1) && placeAt(unit, at);
      if (!place) return [];
      const { x, y } = shown.find((other) => other.unit === unit) ?? frame.project(place);
      const age = (moment.time - at) / BURST;
      return svg("circle", { class: `burst ${side}`, cx: x, cy: y, r: (24 + 16 * age) * frame.size, opacity: 1 - age });
    }));
  }

  function draw() {
    const shown = match.units.flatMap((unit) => sighting(unit, moment) ?? []);
    for (const each of shown) Object.assign(each, frame.project(each.place));
    spread(shown.filter(({ unit }) => unit.kind === "champion"), 21 * Math.max(frame.size, 0.85), frame);
    drawMarks(shown);
    drawLabels(shown);
    drawTrails(shown);
    if (isTimed) drawBursts(shown);
  }

  function fit() {
    const { clientWidth: width, clientHeight: height } = byId("ground");
    frame = { ...projection(width, height), size: Math.min(Math.max(Math.min(width, height) / 520, 0.65), 1.1) };
    paintGround(byId("ground"), frame);
    draw();
  }

  new ResizeObserver(fit).observe(byId("ground"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
  moment.follow(() => frame && draw());
}
