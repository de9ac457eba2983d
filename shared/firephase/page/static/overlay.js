// What keeps its size at any zoom: the rulers, and the tags that name units and objectives.

const TAG_HEIGHT = 17;
const RULER_GAP = { across: 21, down: 13 }; // the fewest pixels between two names

/** Names as many rows and columns as there is room for, and always those of the `lit` cell. */
function drawRulers(camera, { columns, rows }, lit) {
  const [mapLeft, mapTop] = camera.toWindow([0, 0]);
  const [left, top] = [Math.max(RULER.left, mapLeft), Math.max(RULER.top, mapTop)];
  const names = (all, axis, gap, first, span) => {
    const every = Math.ceil(gap / camera.view.scale);
    return all.flatMap((name, n) => {
      const at = camera.toWindow([n + 0.5, n + 0.5])[axis];
      const isLit = n === lit?.[axis];
      const due = n % every === 0 && !(lit && Math.abs(n - lit[axis]) < every);
      if (!(isLit || due) || at < first + 3 || at > first + span - 3) return [];
      const place = axis ? { x: left - RULER.left / 2, y: at } : { x: at, y: top - RULER.top / 2 };
      return [svg("text", { class: `ruler ${isLit ? "lit" : ""}`, ...place }, name)];
    });
  };
  return [
    svg("path", { class: "margins", d: `M0 0H9999V${RULER.top}H${RULER.left}V9999H0z` }),
    ...names(columns, 0, RULER_GAP.across, RULER.left, camera.width),
    ...names(rows.map((_row, y) => y + 1), 1, RULER_GAP.down, RULER.top, camera.height),
  ];
}

const measuring = document.createElement("canvas").getContext("2d");

/** Sets each tag beside its cells, where it hides least of the `taken` cells and the other tags. */
function drawTags(camera, tags, taken) {
  measuring.font = getComputedStyle(byId("overlay")).font;
  const frame = { x: RULER.left, y: RULER.top, width: camera.width, height: camera.height };
  const buttons = byId("zoom");
  const hidden = [
    ...taken.map((cell) => boxAround(camera, [cell])),
    { x: buttons.offsetLeft - byId("window").offsetLeft, y: buttons.offsetTop - byId("window").offsetTop, width: buttons.offsetWidth, height: buttons.offsetHeight, weight: 9 },
    ...tags.map(({ cells }) => ({ ...boxAround(camera, cells), weight: cells.length > 1 ? 0.1 : 9 })),
  ];
  return tags.flatMap(({ text, cells, kind }) => {
    const about = boxAround(camera, cells);
    if (!overlap(about, frame)) return [];
    const cost = (box) => hidden.reduce((sum, other) => sum + overlap(box, other) * (other.weight ?? 1), box.far);
    const places = placesBeside(about, measuring.measureText(text).width + 10, frame);
    const best = places.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    hidden.push({ ...best, weight: 9 });
    const { x, y, width, height } = best;
    const [toX, toY] = [clamp(x + width / 2, about.x, about.x + about.width), clamp(y + height / 2, about.y, about.y + about.height)];
    return svg(
      "g",
      { class: `tag ${kind}` },
      svg("path", { d: `M${clamp(toX, x + 4, x + width - 4)} ${y + height / 2}L${toX} ${toY}` }),
      svg("rect", { x, y, width, height, rx: 4 }),
      svg("text", { x: x + width / 2, y: y + height / 2 }, text),
    );
  });
}

/** Above, below and to each side, at two distances, each pushed inside the frame. */
function placesBeside(about, width, frame) {
  const [middleX, middleY] = [about.x + about.width / 2, about.y + about.height / 2];
  return [5, 24].flatMap((gap) =>
    [
      ...[middleX - width / 2, middleX - 8, middleX - width + 8].flatMap((x) => [
        [x, about.y - gap - TAG_HEIGHT],
        [x, about.y + about.height + gap],
      ]),
      [about.x - gap - width, middleY - TAG_HEIGHT / 2],
      [about.x + about.width + gap, middleY - TAG_HEIGHT / 2],
    ].map(([x, y]) => ({
      x: clamp(x, frame.x, frame.x + frame.width - width - 1),
      y: clamp(y, frame.y, frame.y + frame.height - TAG_HEIGHT - 1),
      width,
      height: TAG_HEIGHT,
      far: gap,
    })),
  );
}

function boxAround(camera, cells) {
  const corner = (pick, beyond) =>
    camera.toWindow([0, 1].map((axis) => cells.reduce((at, cell) => pick(at, cell[axis]), cells[0][axis]) + beyond));
  const [[x, y], [right, bottom]] = [corner(Math.min, 0), corner(Math.max, 1)];
  return { x, y, width: right - x, height: bottom - y };
}

function overlap(one, other) {
  const shared = (start, size) =>
    Math.max(0, Math.min(one[start] + one[size], other[start] + other[size]) - Math.max(one[start], other[start]));
  return shared("x", "width") * shared("y", "height");
}
