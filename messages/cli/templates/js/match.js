// The match as the page holds it, and what it says of any moment.
// Times are tenths of a second. `field.rs` describes the data.

const match = JSON.parse(document.getElementById("match").textContent);
const SECOND = 10;
const SIDE_NAMES = { order: "Order", chaos: "Chaos", neutral: "No side" };
const STRUCTURES = new Set(["turret", "inhibitor", "nexus"]);

/** Turns rows of `width` differences into one list of running totals for each column. */
function columns(differences = [], width) {
  const result = Array.from({ length: width }, () => []);
  differences.forEach((difference, index) => {
    const column = result[index % width];
    column.push((column.at(-1) ?? 0) + difference);
  });
  return result;
}

/** How many of the sorted `times` are at or before `time`. */
function countUntil(times, time) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last value of a series by `time`, or undefined before its first. */
const valueAt = ([times, values], time) => values[countUntil(times, time) - 1];

/** Whether something that starts off, and switches at each of `switches`, is on. */
const isOn = (switches = [], time) => countUntil(switches, time) % 2 === 1;

/** Where a unit is, or undefined if the file does not say. */
function placeAt({ path, lost }, time) {
  const [times, xs, zs] = path;
  const last = countUntil(times, time) - 1;
  if (last < 0 || isOn(lost, time)) return undefined;
  const next = Math.min(last + 1, times.length - 1);
  const share = next === last || isLeap(path, next) ? 0 : (time - times[last]) / (times[next] - times[last]);
  return { x: xs[last] + (xs[next] - xs[last]) * share, z: zs[last] + (zs[next] - zs[last]) * share };
}

/** Whether a path reaches its point `index` by a leap, as in a recall, and not on foot. */
function isLeap([times, xs, zs], index) {
  const FASTEST = 150; // world units in a tenth of a second
  const distance = Math.hypot(xs[index] - xs[index - 1], zs[index] - zs[index - 1]) * match.grain;
  return distance > FASTEST * (times[index] - times[index - 1]);
}

/** Whether `view`, which is a side or "all", shows a unit. */
const isSeen = (unit, view, time) => !isOn(unit[`hidden_from_${view}`], time);

/** The last moment up to `time` at which a side saw a unit that it does not see now. */
function lastSeen(unit, view, time) {
  const switches = unit[`hidden_from_${view}`] ?? [];
  return switches[countUntil(switches, time) - 1] - 1;
}

for (const unit of match.units) {
  unit.name ??= "";
  unit.path = columns(unit.path, 3);
  unit.health = columns(unit.health, 2);
  unit.level = columns(unit.level, 2);
}
match.lead = columns(match.lead, 2);

const champions = match.units.filter((unit) => unit.kind === "champion");
const eventTimes = match.events.map((event) => event.at);
const isTimed = match.end > match.start;
