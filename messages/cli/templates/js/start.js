// Shows the parts that need script, and starts them.

byId("replay").classList.remove("still");
for (const part of document.querySelectorAll(".map, .roster")) part.hidden = false;
startMap();
startLegend();
startRoster();
if (isTimed) {
  byId("time").hidden = false;
  startControls();
  startChart();
  startTimeline();
}
