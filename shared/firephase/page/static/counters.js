// Units, and the marks of what they did. A counter is drawn around the origin.

const centre = ([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL];
const pointing = ([dx, dy]) => `rotate(${(Math.atan2(dx, -dy) * 180) / Math.PI})`;

function drawCounter(unit) {
  const lost = unit.look === "lost";
  const wounds = Math.min(unit.damage, 4);
  return svg(
    "g",
    { class: `counter ${unit.side} ${unit.look} ${unit.facing ? "vehicle" : "soldier"}` },
    unit.watching && svg("circle", { class: "on-watch", r: 5.4 }),
    ...(unit.facing ? vehicleParts(unit) : [soldierBody(unit)]),
    lost
      ? svg("path", { class: "cross", d: "M-1.8-1.8l3.6 3.6M1.8-1.8l-3.6 3.6" })
      : svg("text", { class: "letter", y: unit.side === "empire" ? -0.4 : 0 }, unit.letter),
    ...Array.from({ length: wounds }, (_none, n) =>
      svg("circle", { class: "wound", cx: 3.4 - 2.2 * n, cy: 3.6, r: 1.05 }),
    ),
    unit.riders > 0 &&
      svg(
        "g",
        { class: "riders", transform: "translate(3.3 -3.3)" },
        svg("circle", { r: 1.7 }),
        svg("text", {}, unit.riders),
      ),
  );
}

function soldierBody({ side }) {
  return side === "empire"
    ? svg("circle", { class: "body", r: 3.8 })
    : svg("rect", { class: "body", x: -3.5, y: -3.5, width: 7, height: 7, rx: 0.8 });
}

function vehicleParts({ side, facing, barrel, look }) {
  const hull = side === "empire" ? "M-3 3.2V-1Q-3-3.8 0-5Q3-3.8 3-1V3.2Q0 5.2-3 3.2z" : "M-3 4.3V-2.3L0-5l3 2.7V4.3z";
  return [
    svg(
      "g",
      { transform: pointing(facing) },
      svg("path", { class: "tracks", d: "M-4.5-2.8h9v7.4h-9z" }),
      svg("path", { class: "body", d: hull }),
    ),
    look !== "lost" && barrel && svg("path", { class: "barrel", d: "M0-2.8V-6.8", transform: pointing(barrel) }),
  ];
}

const through = (cells) => `M${cells.map(centre).join("L")}`;

function ring(cell, r) {
  const [cx, cy] = centre(cell);
  return svg("circle", { cx, cy, r });
}

/** From the edge of the shooter's counter to a ring around the target. */
function lineOfFire([from, to]) {
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  const length = Math.hypot(toX - x, toY - y) || 1;
  const along = (part) => [x + ((toX - x) * part) / length, y + ((toY - y) * part) / length];
  const d = `M${along(4)}L${along(length - 5)}${disc(toX, toY, 5)}`;
  return [svg("path", { class: "halo", d }), svg("path", { d })];
}

function burst([cell]) {
  const rays = Array.from({ length: 8 }, (_none, n) => {
    const [x, y] = [Math.cos(((n + 0.5) * Math.PI) / 4), Math.sin(((n + 0.5) * Math.PI) / 4)];
    return `M${5.8 * x} ${5.8 * y}L${8 * x} ${8 * y}`;
  });
  return [svg("path", { d: rays.join(""), transform: `translate(${centre(cell)})` })];
}

const MARKS = {
  move: (cells) => [svg("path", { d: through(cells) }), ring(cells[0], 1.5)],
  fire: lineOfFire,
  area: (cells) => [svg("path", { d: cells.map(square).join("") })],
  harm: burst,
  heal: (cells) => [svg("path", { d: through(cells) })],
  arrival: ([cell]) => [ring(cell, 6)],
};

function drawMark({ kind, side, cells }, past) {
  return svg("g", { class: `mark ${kind} ${side} ${past ? "past" : ""}` }, ...MARKS[kind](cells));
}
