// Keeps the champions of a fight, and their names, from covering each other.

/** Pushes points apart until they are about `gap` from each other, and keeps them in the frame. */
function spread(points, gap, { width, height }) {
  for (let round = 0; round < 12; round++) {
    points.forEach((a, index) => {
      for (const b of points.slice(index + 1)) {
        const distance = Math.hypot(b.x - a.x, b.y - a.y);
        if (distance >= gap) continue;
        // Two on one spot part in a direction that stays the same from frame to frame.
        const angle = distance ? Math.atan2(b.y - a.y, b.x - a.x) : index * 2.4;
        const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => (part * (gap - distance)) / 2);
        [a.x, a.y, b.x, b.y] = [a.x - x, a.y - y, b.x + x, b.y + y];
      }
      a.x = Math.min(Math.max(a.x, gap / 2), width - gap / 2);
      a.y = Math.min(Math.max(a.y, gap / 2), height - gap / 2);
    });
  }
}

const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.8], [-0.8, 0.8], [0.8, -0.8], [-0.8, -0.8]];

// A box is its centre, and how far it reaches from there.
const overlap = (a, b) => Math.abs(a.x - b.x) < a.reachX + b.reachX && Math.abs(a.y - b.y) < a.reachY + b.reachY;

/**
 * A box for a label beside `owner` that is clear of every box in `taken`, or undefined.
 * The direction that served last time is tried first, so that labels do not flicker.
 */
function roomBeside(owner, labelWidth, taken, { width, height }, lastDirection = DIRECTIONS[0]) {
  const [reachX, reachY] = [labelWidth / 2 + 2, 7];
  return [lastDirection, ...DIRECTIONS]
    .map((direction) => ({
      x: owner.x + direction[0] * (owner.reachX + reachX),
      y: owner.y + direction[1] * (owner.reachY + reachY),
      reachX,
      reachY,
      direction,
    }))
    .filter(({ x, y }) => x > reachX && x < width - reachX && y > reachY && y < height - reachY)
    .find((box) => taken.every((other) => other === owner || !overlap(box, other)));
}
