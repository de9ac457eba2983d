// Which part of the map is in view. A scale is in pixels to a cell, and places are in cells.

const RULER = { left: 20, top: 15 }; // pixels
const LEGIBLE = 19; // a map that fits at this scale is always shown whole
const CLOSE = 27; // the scale at which the camera follows the action on any other
const LARGEST = 80;
const AROUND = 42; // pixels kept clear around the action, for its tags
const GLIDE_TIME = 280;
const TAP_SLACK = 8; // pixels that a finger may slip, and still have tapped
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

class Camera {
  /** `draw` is called whenever the view has changed. */
  constructor(columns, rows, draw) {
    Object.assign(this, { columns, rows, draw });
    this.view = { x: columns / 2, y: rows / 2, scale: 0 };
    this.chosenScale = null; // the reader's own; 0 is the whole map
    this.subject = []; // the cells to keep in view, of which the last matters most
    this.glance = null; // cells that the reader has asked to see, until the next subject
    this.panned = false; // the reader has moved the map since the subject was given
    this.gliding = null;
    this.measure();
  }

  get whole() {
    return Math.min(this.width / this.columns, this.height / this.rows, LARGEST);
  }

  measure() {
    const { width, height } = byId("window").getBoundingClientRect();
    [this.width, this.height] = [Math.max(1, width - RULER.left), Math.max(1, height - RULER.top)];
  }

  resized() {
    this.measure();
    this.jump(this.panned || this.suits(this.framing()) ? this.view : this.framing());
  }

  /** Where a place is in the window, in pixels. */
  toWindow([x, y]) {
    const { view } = this;
    return [RULER.left + this.width / 2 + (x - view.x) * view.scale, RULER.top + this.height / 2 + (y - view.y) * view.scale];
  }

  /** The place under a pointer. */
  placeOf({ clientX, clientY }) {
    const box = byId("window").getBoundingClientRect();
    const [left, top] = this.toWindow([0, 0]);
    return [(clientX - box.x - left) / this.view.scale, (clientY - box.y - top) / this.view.scale];
  }

  /** Brings these cells into view, wherever the reader was looking. */
  follow(cells) {
    this.measure(); // The step that brings them may have given the window another height.
    this.subject = cells;
    this.lookAt(null);
  }

  /** Turns to other cells for now, or with null back to the subject. */
  lookAt(cells) {
    this.glance = cells;
    if ((cells ?? this.subject).length) this.panned = false;
    const wanted = this.framing();
    if (this.panned || this.suits(wanted)) this.draw();
    else this.glide(wanted);
  }

  /** Whether the view shows the subject nearly as well as the `wanted` one, and so may stay still. */
  suits(wanted) {
    const { x, y, scale } = this.view;
    const near = (at, middle, pixels) => Math.abs(at + 0.5 - middle) * scale <= pixels / 2 - AROUND * 0.7;
    const shown = (this.glance ?? this.subject).every((cell) => near(cell[0], x, this.width) && near(cell[1], y, this.height));
    const alike = wanted.scale > this.whole && scale >= wanted.scale * 0.9 && scale <= wanted.scale * 1.3;
    return shown && alike && !this.gliding;
  }

  /** The view that shows the subject best. */
  framing() {
    const cells = this.glance ?? this.subject;
    if (!cells.length) return this.bounded({ ...this.view, scale: this.chosenScale ?? 0 });
    const [across, down] = [0, 1].map((axis) => {
      const places = cells.map((cell) => cell[axis]);
      const [least, most] = [Math.min(...places), Math.max(...places) + 1];
      const room = Math.max(1, [this.width, this.height][axis] - 2 * AROUND);
      return { middle: (least + most) / 2, fits: room / (most - least), room, last: places.at(-1) + 0.5 };
    });
    const scale = this.chosenScale ?? (this.whole >= LEGIBLE ? 0 : Math.min(CLOSE, across.fits, down.fits));
    const [x, y] = [across, down].map(({ middle, room, last }) => {
      const reach = room / 2 / Math.max(scale, this.whole);
      return clamp(middle, last - reach, last + reach);
    });
    return this.bounded({ x, y, scale });
  }

  /** The nearest view that goes no further past the map's edges than a tag needs. */
  bounded({ x, y, scale }) {
    scale = clamp(scale, this.whole, LARGEST);
    const within = (at, cells, pixels) => {
      const half = Math.min(cells, pixels / scale) / 2;
      const beyond = Math.min(AROUND / scale, cells - 2 * half);
      return clamp(at, half - beyond, cells - half + beyond);
    };
    return { x: within(x, this.columns, this.width), y: within(y, this.rows, this.height), scale };
  }

  jump(view) {
    this.stop();
    this.view = this.bounded(view);
    this.draw();
  }

  glide(to) {
    const [from, began] = [this.view, performance.now()];
    const same = ["x", "y", "scale"].every((key) => from[key] === to[key]);
    if (same || STILL.matches || !from.scale || document.hidden) return this.jump(to);
    this.stop();
    const frame = () => {
      const part = (performance.now() - began) / GLIDE_TIME;
      if (part >= 1) return this.jump(to);
      const eased = (key) => from[key] + (to[key] - from[key]) * (1 - (1 - part) ** 3);
      this.view = { x: eased("x"), y: eased("y"), scale: eased("scale") };
      this.gliding = requestAnimationFrame(frame);
      this.draw();
    };
    frame();
  }

  stop() {
    cancelAnimationFrame(this.gliding);
    this.gliding = null;
  }

  /** Zooms about a place, or else about what is being looked at. */
  zoomBy(factor, about) {
    const { x, y, scale } = this.view;
    const wanted = Math.min(LARGEST, scale * factor);
    this.chosenScale = wanted > this.whole ? wanted : 0;
    if (!about && !this.panned) return this.jump(this.framing());
    [about, this.panned] = [about ?? [x, y], true];
    const kept = scale / Math.max(wanted, this.whole);
    this.jump({ x: about[0] + (x - about[0]) * kept, y: about[1] + (y - about[1]) * kept, scale: wanted });
  }

  /** Changes between the whole map and following the action. */
  toggleWhole() {
    [this.chosenScale, this.glance, this.panned] = [this.chosenScale === 0 ? null : 0, null, false];
    this.glide(this.framing());
  }

  panBy(right, down) {
    const { x, y, scale } = this.view;
    this.panned = true;
    this.jump({ x: x - right / scale, y: y - down / scale, scale });
  }
}

/** A drag pans, and a pinch or the wheel zooms. Anything shorter is passed to `tap`. */
function listenForGestures(element, camera, tap) {
  const fingers = new Map();
  let travelled = 0;
  element.onpointerdown = (event) => {
    if (event.button) return;
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
  };
  element.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    fingers.set(event.pointerId, event);
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    travelled += Math.hypot(right, down);
    const other = [...fingers.values()].find((finger) => finger !== event);
    const gap = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    if (other) camera().zoomBy(gap(event) / gap(before), camera().placeOf(other));
    else if (travelled > TAP_SLACK) camera().panBy(right, down);
  });
  element.onpointerup = (event) => fingers.delete(event.pointerId) && travelled <= TAP_SLACK && tap(event);
  element.onpointercancel = (event) => fingers.delete(event.pointerId);
  element.onwheel = (event) => {
    event.preventDefault();
    camera().zoomBy(1.2 ** clamp(-event.deltaY / 50, -1, 1), camera().placeOf(event));
  };
}
