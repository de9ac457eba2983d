// Units, and the marks of what they did. A counter is drawn around the origin.

const centre = ([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL];
const pointing = ([dx, dy]) => `rotate(${(Math.atan2(dx, -dy) * 180) / Math.PI})`;

function drawCounter(unit) {
  return svg(
    "g",
    { class: `counter ${unit.side} ${unit.look} ${unit.facing ? "vehicle" : "soldier"}` },
    ...(unit.facing ? vehicleParts(unit) : soldierParts(unit)),
    unit.sign && badge("sign", unit.sign, 3.7, -3.2),
    unit.riders > 0 && badge("riders", unit.riders, 3.7, 3.4),
  );
}

function badge(kind, text, x, y) {
  const width = 1.6 + 1.3 * String(text).length;
  const ground = svg("rect", { x: -width / 2, y: -2, width, height: 4, rx: 1 });
  return svg("g", { class: `badge ${kind}`, transform: `translate(${x} ${y})` }, ground, svg("text", { y: text === DATA.signs.unconscious ? -1.4 : 0 }, text));
}

/** A small letter sits lower than a capital, so it is raised. */
const letterOf = ({ letter, side }, x, y) => svg("text", { class: "letter", x, y: side === "empire" ? y - 0.5 : y }, letter);

/** A head on shoulders, which are square for Steel and round for the Empire. One who is out of it lies. */
function soldierParts(unit) {
  const body = unit.side === "empire" ? "M-3.6 4.7V1.4a3.6 3.6 0 0 1 7.2 0v3.3z" : "M-3.5 4.7v-6.8h7v6.8z";
  const standing = unit.look === "active";
  const parts = [svg("path", { class: "body", d: body }), svg("circle", { class: "head", cy: -3.3, r: 1.6 })];
  return [
    svg("g", { transform: standing ? "" : "translate(0 1.3) rotate(-90) scale(.82 1)" }, ...parts),
    standing ? letterOf(unit, 0, 1.5) : letterOf(unit, 1.3, 1.3),
  ];
}

/** A hull between tracks, seen from above, with a pale nose. */
function vehicleParts(unit) {
  const { facing, barrel, look } = unit;
  return [
    svg(
      "g",
      { transform: pointing(facing) },
      svg("path", { class: "tracks", d: "M-4-3.6v8.4M4-3.6v8.4" }),
      svg("path", { class: "body", d: "M-3.1 4.4V-2.8L0-5.2l3.1 2.4V4.4z" }),
      svg("path", { class: "nose", d: "M-3.1-2.8L0-5.2l3.1 2.4z" }),
    ),
    look !== "lost" && barrel && svg("path", { class: "barrel", d: "M0-3.2V-7.2", transform: pointing(barrel) }),
    letterOf(unit, 0, 0.1),
  ];
}

const through = (cells) => `M${cells.map(centre).join("L")}`;

function ring(cell, r) {
  const [cx, cy] = centre(cell);
  return svg("circle", { cx, cy, r });
}

/** From the edge of the shooter's counter to the reticle on the target. */
function lineOfFire([from, to]) {
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  const length = Math.hypot(toX - x, toY - y) || 1;
  const along = (part) => [x + ((toX - x) * part) / length, y + ((toY - y) * part) / length];
  const d = `M${along(4)}L${along(Math.max(4, length - 7))}`;
  return [svg("path", { class: "halo", d }), svg("path", { d })];
}

function reticle([, to]) {
  const d = `${disc(0, 0, 7)}M0-7v-2.5M0 7v2.5M-7 0h-2.5M7 0h2.5`;
  return [svg("path", { d, transform: `translate(${centre(to)})` })];
}

function burst([cell]) {
  const rays = Array.from({ length: 8 }, (_none, n) => {
    const [x, y] = [Math.cos(((n + 0.5) * Math.PI) / 4), Math.sin(((n + 0.5) * Math.PI) / 4)];
    return `M${8 * x} ${8 * y}L${11.5 * x} ${11.5 * y}`;
  });
  return [svg("path", { d: rays.join(""), transform: `translate(${centre(cell)})` })];
}

const MARKS = {
  move: (cells) => [svg("path", { d: through(cells) }), ring(cells[0], 1.5)],
  fire: lineOfFire,
  aim: reticle,
  area: (cells) => [svg("path", { d: cells.map(square).join("") })],
  harm: burst,
  heal: (cells) => [svg("path", { d: through(cells) })],
  arrival: ([cell]) => [ring(cell, 6)],
  overrun: ([cell]) => [ring(cell, 6)],
};

function drawMark({ kind, side, cells }, age) {
  return svg("g", { class: `mark ${kind} ${side} ${age}` }, ...MARKS[kind](cells));
}
