// The slider, play and pause, and the steps from event to event.

function startControls() {
  const [slider, play] = [byId("slider"), byId("play")];
  let request;

  function setPlaying(playing) {
    cancelAnimationFrame(request);
    play.classList.toggle("playing", playing);
    play.ariaLabel = play.title = playing ? "Pause" : "Play";
    if (!playing) return;
    if (moment.time >= match.end) moment.seek(match.start);
    let before;
    request = requestAnimationFrame(function advance(now) {
      // A tab in the background gets no frames, and should not leap ahead when it returns.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      moment.seek(moment.time + seconds * SECOND * byId("speeds").querySelector(":checked").value);
      if (moment.time < match.end) request = requestAnimationFrame(advance);
      else setPlaying(false);
    });
  }

  const toggle = () => setPlaying(!play.classList.contains("playing"));
  play.addEventListener("click", toggle);

  byId("next").addEventListener("click", () => {
    if (moment.lastEvent + 1 < match.events.length) moment.seekEvent(moment.lastEvent + 1);
    else moment.seek(match.end);
  });
  byId("previous").addEventListener("click", () => {
    const index = moment.lastEvent - Number(eventTimes[moment.lastEvent] === moment.time);
    if (index >= 0) moment.seekEvent(index);
    else moment.seek(match.start);
  });

  assign(slider, { min: match.start, max: match.end });
  slider.addEventListener("input", () => moment.seek(slider.valueAsNumber));
  slider.addEventListener("keydown", (event) => {
    const seconds = { ArrowLeft: -5, ArrowDown: -5, ArrowRight: 5, ArrowUp: 5, PageDown: -60, PageUp: 60 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (!seconds && event.key !== " ")) return;
    event.preventDefault();
    if (seconds) moment.seek(moment.time + (event.shiftKey ? seconds / 5 : seconds) * SECOND);
    else toggle();
  });

  setText(byId("length"), `of ${clockText(match.end)}`);
  moment.follow(({ time }) => {
    slider.value = time;
    slider.style.setProperty("--share", `${(100 * (time - match.start)) / (match.end - match.start)}%`);
    assign(slider, { "aria-valuetext": `${clockText(time)} of ${clockText(match.end)}` });
    setText(byId("clock"), clockText(time));
  });
}
