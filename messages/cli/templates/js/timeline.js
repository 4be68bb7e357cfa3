// Makes each row of the timeline a way to its moment, and keeps the list at the moment shown.

function startTimeline() {
  const list = byId("events");
  if (!list) return;
  const buttons = [...list.children].map((row, index) => {
    const button = html("button", { type: "button" }, ...row.firstElementChild.childNodes);
    button.addEventListener("click", (click) => {
      moment.seekEvent(index);
      // On a narrow screen the map may be out of view. A keyboard's click has no detail.
      if (click.detail) byId("ground").scrollIntoView({ block: "nearest" });
    });
    row.replaceChildren(button);
    return button;
  });

  // The list is one stop for Tab, and the arrows move within it.
  list.addEventListener("keydown", (event) => {
    const at = buttons.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (!buttons[to]) return;
    event.preventDefault();
    buttons[to].focus();
    moment.seekEvent(to);
  });

  let current;
  moment.follow(({ lastEvent }) => {
    if (lastEvent === current) return;
    current = lastEvent;
    const row = buttons[Math.max(current, 0)];
    buttons.forEach((button, index) => {
      button.classList.toggle("later", index > current);
      button.ariaCurrent = index === current ? "time" : null;
      button.tabIndex = button === row ? 0 : -1;
    });
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  });
}
