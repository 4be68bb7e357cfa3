// The one moment, and point of view, that every part of the page shows.

const moment = {
  time: match.end,
  view: match.views[0],
  /** The event last chosen, which tells apart several of one time. */
  event: undefined,
  followers: [],

  /** Calls `draw` now, and after each change. */
  follow(draw) {
    this.followers.push(draw);
    draw(this);
  },

  set(change) {
    Object.assign(this, change);
    for (const draw of this.followers) draw(this);
  },

  seek(time, event) {
    this.set({ time: Math.min(Math.max(time, match.start), match.end), event });
  },

  /** The index of the event that was chosen or that happened last, or -1. */
  get lastEvent() {
    return this.event ?? countUntil(eventTimes, this.time) - 1;
  },

  seekEvent(index) {
    if (match.events[index]) this.seek(match.events[index].at, index);
  },
};
