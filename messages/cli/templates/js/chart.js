// The gold lead over time, with a mark for each event and a line at the moment shown.

function leadText(lead) {
  if (lead === undefined) return "not known yet";
  return lead === 0 ? "level" : `${lead > 0 ? "Order" : "Chaos"} by ${Math.abs(lead).toLocaleString("en")}`;
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

function timeAxis(x, width, height) {
  const least = ((match.end - match.start) / SECOND) * (64 / width);
  const step = SECOND * ([1, 5, 10, 30].find((seconds) => seconds >= least) ?? 60 * roundStep(least / 60));
  const parts = [];
  for (let time = Math.ceil(match.start / step) * step; time <= match.end; time += step) {
    parts.push(svg("line", { class: "grid", x1: x(time), x2: x(time), y2: height - 16 }));
    parts.push(svg("text", { x: x(time), y: height - 2, "text-anchor": "middle" }, minutesText(time)));
  }
  return parts;
}

/** A row of marks for each side. A mark that would cover the one before it is left out. */
function eventMarks(x, top) {
  const reached = {};
  const rank = (event) => Number(event.kind === "champion");
  return match.events.toSorted((a, b) => rank(a) - rank(b)).flatMap(({ at, kind, side }) => {
    const row = (reached[side === "chaos"] ??= []);
    if (row.some((other) => Math.abs(other - x(at)) < (kind === "champion" ? 6 : 9))) return [];
    row.push(x(at));
    const transform = `translate(${x(at)} ${top + (side === "chaos" ? 18 : 6)}) scale(${kind === "champion" ? 0.3 : 0.65})`;
    return svg("use", { class: side, href: shapeOf(kind, side), transform });
  });
}

/** The lead's line and scale, Order's above zero and Chaos's below. */
function leadPlot(x, width, height) {
  const [times, leads] = match.lead;
  const [high, low] = [Math.max(...leads, 0), Math.min(...leads, 0)];
  const room = Math.max((high - low) * 0.2, 100);
  const [top, bottom] = [Math.max(high, room), Math.min(low, -room)];
  const y = (lead) => 4 + ((top - lead) / (top - bottom)) * (height - 8);
  const line = pointsText(times.map((time, index) => ({ x: x(time), y: y(leads[index]) })));
  const area = `${x(times[0])},${y(0)} ${line} ${x(times.at(-1))},${y(0)}`;

  // An inner <svg> clips what it holds, which gives each side its half of the one line.
  const half = (side, from, to) =>
    svg("svg", { y: from, width, height: to - from, viewBox: `0 ${from} ${width} ${to - from}` },
      svg("polygon", { class: `area ${side}`, points: area }),
      svg("polyline", { class: `line ${side}`, points: line }));

  const step = roundStep((top - bottom) / 4);
  const [rules, scale] = [[], []];
  for (let lead = Math.ceil(bottom / step) * step; lead <= top; lead += step) {
    rules.push(svg("line", { class: lead ? "grid" : "zero", x2: width, y1: y(lead), y2: y(lead) }));
    if (lead) scale.push(svg("text", { class: "scale", x: 4, y: y(lead) + 4 }, leadText(lead).replace("by ", "+")));
  }
  return { y, parts: [...rules, half("order", 0, y(0)), half("chaos", y(0), height), ...scale] };
}

function startChart() {
  const chart = byId("chart");
  const hasLead = match.lead[0].length > 0;
  const [cursor, dot] = [svg("line", { class: "now" }), svg("circle", { class: "now", r: 3 })];
  let x, plot;

  function drawMoment() {
    const lead = valueAt(match.lead, moment.time);
    setText(byId("lead"), hasLead ? leadText(lead) : "This file does not give the gold of both sides.");
    assign(byId("lead"), { class: lead ? `tinted ${lead > 0 ? "order" : "chaos"}` : "soft" });
    if (!x) return;
    assign(cursor, { x1: x(moment.time), x2: x(moment.time) });
    assign(dot, lead === undefined ? { r: 0 } : { r: 3, cx: x(moment.time), cy: plot.y(lead) });
  }

  function fit() {
    const { width, height } = chart.getBoundingClientRect();
    x = (time) => ((time - match.start) / (match.end - match.start)) * width;
    plot = hasLead ? leadPlot(x, width, height - 46) : { parts: [] };
    assign(cursor, { y2: height - 16 });
    chart.replaceChildren(...timeAxis(x, width, height), ...plot.parts, ...eventMarks(x, height - 41), cursor, dot);
    drawMoment();
  }

  function seekTo({ clientX }) {
    const { left, width } = chart.getBoundingClientRect();
    moment.seek(Math.round(match.start + ((clientX - left) / width) * (match.end - match.start)));
  }

  const [times, leads] = match.lead;
  const peaks = [Math.max(...leads, 0), Math.min(...leads, 0)].filter(Boolean);
  const summary = peaks.map((lead) => `${leadText(lead)} at ${clockText(times[leads.indexOf(lead)])}`).join("; ");
  assign(chart, { "aria-label": summary ? `The greatest gold leads: ${summary}` : "When the events happened" });
  chart.classList.toggle("flat", !hasLead);
  chart.addEventListener("pointerdown", (event) => {
    chart.setPointerCapture(event.pointerId);
    seekTo(event);
  });
  chart.addEventListener("pointermove", (event) => chart.hasPointerCapture(event.pointerId) && seekTo(event));
  new ResizeObserver(fit).observe(chart);
  moment.follow(drawMoment);
}
