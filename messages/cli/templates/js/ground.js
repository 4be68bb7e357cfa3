// The shape of the map, taken from where units stood and walked.

/** The rectangle that holds every known place, or undefined if there is none. */
const bounds = (() => {
  const box = { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
  // Summons may be parked far off the field.
  for (const { path: [, xs, zs] } of match.units.filter((unit) => unit.kind !== "summon")) {
    for (const x of xs) [box.west, box.east] = [Math.min(box.west, x), Math.max(box.east, x)];
    for (const z of zs) [box.south, box.north] = [Math.min(box.south, z), Math.max(box.north, z)];
  }
  return box.west <= box.east ? box : undefined;
})();

/** Fits the bounds into an area of the screen, with north at the top. */
function projection(width, height) {
  const MARGIN = 20;
  const LEAST_SPAN = 6000 / match.grain;
  const { west, east, south, north } = bounds;
  const scale = Math.min(
    (width - 2 * MARGIN) / Math.max(east - west, LEAST_SPAN),
    (height - 2 * MARGIN) / Math.max(north - south, LEAST_SPAN),
  );
  const project = ({ x, z }) => ({
    x: width / 2 + (x - (west + east) / 2) * scale,
    y: height / 2 - (z - (south + north) / 2) * scale,
  });
  return { width, height, project, pixelsPerUnit: scale / match.grain };
}

/** Paints all ground that was trodden, and over it a faint line for each champion's walk. */
function paintGround(canvas, { width, height, project, pixelsPerUnit }) {
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  pen.scale(devicePixelRatio, devicePixelRatio);

  // A stroke for each step: they darken where they cross, and are quicker than one long path.
  const trace = ({ path }) => {
    const [, xs, zs] = path;
    const points = xs.map((x, index) => project({ x, z: zs[index] }));
    points.forEach((to, index) => {
      const from = index === 0 || isLeap(path, index) ? to : points[index - 1];
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x + 0.01, to.y);
      pen.stroke();
    });
  };

  Object.assign(pen, { strokeStyle: colour("--ground"), lineCap: "round" });
  for (const unit of match.units.filter((unit) => unit.kind !== "summon")) {
    pen.lineWidth = (STRUCTURES.has(unit.kind) ? 1100 : unit.kind.endsWith("monster") ? 640 : 420) * pixelsPerUnit;
    trace(unit);
  }
  Object.assign(pen, { strokeStyle: colour("--trace"), lineCap: "butt", lineWidth: 1, globalAlpha: 0.09 });
  champions.forEach(trace);
}
