// The ground, as one path for each kind, so that the largest map is still a few elements.

const CELL = 10;
const GROUNDS = { "=": "road", ",": "rough", "%": "forest", "#": "wall", "~": "water" };

const square = ([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`;
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** What tells each ground apart without its colour. `shift` varies from cell to cell. */
const TEXTURES = {
  forest: (x, y, shift) =>
    disc(x + 2.9 + shift / 2, y + 3, 2.1) + disc(x + 7.4, y + 4 + shift, 1.7) + disc(x + 4.6 - shift, y + 7.6, 1.8),
  rough: (x, y, shift) =>
    `M${x + 1.5 + shift} ${y + 3.5}l1-1.3 1 1.3M${x + 6} ${y + 5 + shift}l1-1.3 1 1.3M${x + 3 - shift} ${y + 8.3}l1-1.3 1 1.3`,
  water: (x, y, shift) => `M${x + 1.5 + shift} ${y + 3}q1-1 2 0t2 0M${x + 4 - shift} ${y + 7.5}q1-1 2 0t2 0`,
  wall: (x, y) => `M${x} ${y}h10M${x} ${y + 5}h10M${x + 3} ${y}v5M${x + 8} ${y + 5}v5`,
};

function drawTerrain({ rows, columns }) {
  const [width, height] = [columns.length * CELL, rows.length * CELL];
  const cells = rows.flatMap((row, y) => [...row].map((symbol, x) => [x, y, GROUNDS[symbol]]));
  const layer = svg("g", {}, svg("rect", { class: "open", width, height }));
  for (const ground of Object.values(GROUNDS)) {
    const own = cells.filter((cell) => cell[2] === ground);
    layer.append(svg("path", { class: ground, d: own.map(square).join("") }));
    if (!(ground in TEXTURES)) continue;
    const texture = ([x, y]) => TEXTURES[ground](x * CELL, y * CELL, ((x * 7 + y * 13) % 5) / 2 - 1);
    layer.append(svg("path", { class: `on-${ground}`, d: own.map(texture).join("") }));
  }
  const lines = [
    ...columns.map((_name, x) => `M${x * CELL} 0v${height}`),
    ...rows.map((_row, y) => `M0 ${y * CELL}h${width}`),
  ];
  layer.append(svg("path", { class: "grid", d: lines.join("") }));
  return layer;
}

/** Some cells, tinted, with a line around them all. */
function drawArea(cells) {
  const inside = new Set(cells.map(String));
  const edges = cells.flatMap(([x, y]) =>
    [
      [[x, y - 1], x, y, "h"],
      [[x, y + 1], x, y + 1, "h"],
      [[x - 1, y], x, y, "v"],
      [[x + 1, y], x + 1, y, "v"],
    ]
      .filter(([beyond]) => !inside.has(String(beyond)))
      .map(([, left, top, way]) => `M${left * CELL} ${top * CELL}${way}${CELL}`),
  );
  return svg(
    "g",
    {},
    svg("path", { class: "fill", d: cells.map(square).join("") }),
    svg("path", { class: "outline", d: edges.join("") }),
  );
}
