// The map: the ground, and over it one moment of the battle.

const MARGIN = 7; // for the names of rows and columns
const MOST_ZOOM = 8;
const MOVE_TIME = 350;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

class MapView {
  constructor(setting) {
    const { rows, columns } = setting;
    const [width, height] = [columns.length * CELL + MARGIN + 2, rows.length * CELL + MARGIN + 2];
    this.setting = setting;
    this.zoom = 1;
    this.counters = new Map(); // by id: the unit as it is drawn, and its element
    this.objectives = setting.objectives.map(drawArea);
    this.zones = svg("g");
    for (const [side, cells] of Object.entries(setting.zones)) {
      this.zones.append(filled(drawArea(cells), { class: `zone ${side}` }, []));
    }
    [this.under, this.units, this.over] = [svg("g"), svg("g"), svg("g")];
    this.chosen = svg("path", { class: "chosen" });
    const layers = [this.zones, ...this.objectives, this.under, this.units, this.over, this.chosen];
    byId("map").setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    byId("map").replaceChildren(drawTerrain(setting), ...layers);
    const style = byId("board").style;
    style.setProperty("--shape", width / height);
    style.setProperty("--columns", columns.length);
    style.setProperty("--zoom", 1);
  }

  /** With `moving`, the units of this step slide along their paths. */
  show({ state, units, marks, step }, moving) {
    this.zones.setAttribute("display", state.preparing ? "inline" : "none");
    this.objectives.forEach((area, n) => area.setAttribute("class", `objective ${state.holders[n] ?? ""}`));
    this.showUnits(units);
    const newest = marks.at(-1);
    const drawn = marks.flatMap((group) =>
      group.map((mark) => [mark.kind, drawMark(mark, group !== newest || !step.marks)]),
    );
    const isOver = (kind) => kind === "harm";
    this.under.replaceChildren(...drawn.filter(([kind]) => !isOver(kind)).map(([, mark]) => mark));
    this.over.replaceChildren(...drawn.filter(([kind]) => isOver(kind)).map(([, mark]) => mark));
    for (const mark of moving && !STILL.matches ? (step.marks ?? []) : []) {
      const frames = mark.cells.map((cell) => ({ transform: placed(cell) }));
      if (frames.length > 1) this.counters.get(mark.unit)?.element.animate(frames, MOVE_TIME);
    }
    const action = step.marks?.findLast((mark) => mark.cells.length);
    if (action) this.bringIntoView(action.cells.at(-1));
  }

  showUnits(units) {
    for (const [id, { unit, element }] of this.counters) {
      if (units.get(id) === unit) continue;
      element.remove();
      this.counters.delete(id);
    }
    for (const [id, unit] of units) {
      if (!unit.at || this.counters.has(id)) continue;
      const element = drawCounter(unit);
      element.style.transform = placed(unit.at);
      this.units.append(element);
      this.counters.set(id, { unit, element });
    }
  }

  /** The cell under a pointer, if there is one. */
  cellAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(byId("map").getScreenCTM().inverse());
    const [x, y] = [Math.floor(point.x / CELL), Math.floor(point.y / CELL)];
    return this.setting.rows[y]?.[x] ? [x, y] : null;
  }

  frame(cell) {
    this.chosen.setAttribute("d", cell ? square(cell) : "");
  }

  /** The cell that was last brought into view stays there. */
  zoomBy(factor) {
    this.zoom = Math.min(MOST_ZOOM, Math.max(1, this.zoom * factor));
    byId("board").style.setProperty("--zoom", this.zoom);
    this.bringIntoView(this.focus ?? [this.setting.columns.length / 2, this.setting.rows.length / 2]);
  }

  bringIntoView(cell) {
    this.focus = cell;
    const scroller = byId("scroller");
    const box = scroller.getBoundingClientRect();
    const point = new DOMPoint(...centre(cell)).matrixTransform(byId("map").getScreenCTM());
    const [right, down] = [point.x - box.x - box.width / 2, point.y - box.y - box.height / 2];
    if (Math.abs(right) > box.width / 3 || Math.abs(down) > box.height / 3) scroller.scrollBy(right, down);
  }
}

function placed(cell) {
  const [x, y] = centre(cell);
  return `translate(${x}px, ${y}px)`;
}
