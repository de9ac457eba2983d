// The map: the ground, and over it one moment of the battle.

const MOVE_TIME = 350;
const FINGER = 26; // pixels from a counter's middle within which a tap means it
const MOST_TAGGED = 6; // units of one step

class MapView {
  constructor(setting) {
    this.setting = setting;
    this.counters = new Map(); // by id: the unit as it is drawn, and its element
    this.objectives = setting.objectives.map(({ cells }) => drawArea(cells));
    this.zones = svg("g");
    for (const [side, cells] of Object.entries(setting.zones)) {
      this.zones.append(filled(drawArea(cells), { class: `zone ${side}` }, []));
    }
    [this.under, this.units, this.over] = [svg("g"), svg("g"), svg("g")];
    this.frame = svg("path", { class: "chosen" });
    this.moment = this.chosen = null;
    this.action = []; // the marks of the last thing that was done
    const layers = [this.zones, ...this.objectives, this.under, this.units, this.over, this.frame];
    byId("map").replaceChildren(drawTerrain(setting), ...layers);
    this.camera = new Camera(setting.columns.length, setting.rows.length, () => this.draw());
  }

  /** With `moving`, the units of this step slide along their paths. */
  show(moment, moving) {
    const { state, units, marks, step, lastShot } = (this.moment = moment);
    this.zones.setAttribute("display", state.placing ? "inline" : "none");
    this.objectives.forEach((area, n) => area.setAttribute("class", `objective ${state.holders[n] ?? ""}`));
    this.showUnits(units);
    this.action = marks.at(-1) ?? [];
    const earlier = marks.slice(0, -1).flat().filter(({ kind }) => kind === "move" || kind === "fire");
    const [over, under] = [[], earlier.map((mark) => drawMark(mark, "past"))];
    for (const mark of this.action) (mark.kind === "harm" ? over : under).push(drawMark(mark, "now"));
    const reticles = lastShot.filter(({ kind }) => kind === "fire");
    over.push(...reticles.map((mark) => drawMark({ ...mark, kind: "aim" }, lastShot === this.action ? "now" : "past")));
    this.under.replaceChildren(...under);
    this.over.replaceChildren(...over);
    if (moving && step.marks && !STILL.matches) this.slide(step.marks);
    this.camera.follow(this.action.filter(({ kind }) => kind !== "area").flatMap(({ cells }) => cells));
  }

  /** A move has a mark for each leg, if dice were rolled on the way. */
  slide(marks) {
    for (const [id, { element }] of this.counters) {
      const path = marks.filter(({ unit }) => unit === id).flatMap(({ cells }) => cells);
      if (path.length > 1) element.animate(path.map((cell) => ({ transform: placed(cell) })), MOVE_TIME);
    }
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

  /** Frames a cell, or none. */
  choose(cell) {
    if (String(cell ?? null) === String(this.chosen)) return;
    this.chosen = cell ?? null;
    this.frame.setAttribute("d", cell ? square(cell) : "");
    this.draw();
  }

  /** Sets the map where the camera says, and writes the overlay for that. */
  draw() {
    const { camera, setting } = this;
    if (!camera.view.scale) return;
    const [left, top] = camera.toWindow([0, 0]);
    const box = [-left, -top, camera.width + RULER.left, camera.height + RULER.top];
    byId("map").setAttribute("viewBox", box.map((pixels) => (pixels * CELL) / camera.view.scale).join(" "));
    byId("map").classList.toggle("far", camera.view.scale < LEGIBLE * 0.7);
    byId("whole").ariaPressed = camera.chosenScale === 0;
    const lines = this.action.filter(({ kind }) => kind === "fire").flatMap(({ cells }) => between(...cells));
    const taken = [...[...this.counters.values()].map(({ unit }) => unit.at), ...lines];
    const tags = camera.gliding ? [] : drawTags(camera, this.tags(), taken);
    byId("overlay").replaceChildren(...drawRulers(camera, setting, this.chosen ?? camera.subject.at(-1)), ...tags);
  }

  /** One for each objective, and for each unit of the action, where the action left it. */
  tags() {
    const named = new Map(this.action.flatMap(({ names = [] }) => names).map(([id, ...name]) => [id, name]));
    const units = [...named.values()].slice(0, MOST_TAGGED).map(([cell, text, side]) => ({ cells: [cell], text, kind: `unit ${side}` }));
    const objectives = this.setting.objectives.map(({ cells, name }, n) => ({ cells, text: name, kind: `place ${this.moment.state.holders[n] ?? ""}` }));
    return [...units, ...objectives.filter(({ cells }) => cells.length)];
  }

  /** The cell under a pointer, if there is one. */
  cellAt(event) {
    const [x, y] = this.camera.placeOf(event).map(Math.floor);
    return this.setting.rows[y]?.[x] ? [x, y] : null;
  }

  /** The id of the unit that a tap means. A finger need only come near, where cells are small. */
  unitNear(event) {
    const [x, y] = this.camera.placeOf(event);
    let [nearest, least] = [null, Math.max(Math.SQRT1_2, event.pointerType === "mouse" ? 0 : FINGER / this.camera.view.scale)];
    for (const [id, { unit }] of this.counters) {
      const distance = Math.hypot(unit.at[0] + 0.5 - x, unit.at[1] + 0.5 - y);
      if (distance < least) [nearest, least] = [id, distance];
    }
    return nearest;
  }
}

/** Places on the straight line between two cells, about a cell apart. */
function between([x, y], [toX, toY]) {
  const length = Math.ceil(Math.hypot(toX - x, toY - y));
  return Array.from({ length }, (_none, n) => [x + ((toX - x) * n) / length, y + ((toY - y) * n) / length]);
}

function placed(cell) {
  const [x, y] = centre(cell);
  return `translate(${x}px, ${y}px)`;
}
