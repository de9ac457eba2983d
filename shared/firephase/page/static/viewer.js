// One battle on the screen, and the reader's place in it.

const STEP_TIME = 650;
const MOST_BEHIND = 40; // steps that live play may be ahead by, before the page skips to it
const MOST_CHAT = 200;

class Viewer {
  /** With `live`, it follows the battle's end as that grows. */
  constructor(setting, live) {
    this.setting = setting;
    this.live = live;
    this.timeline = new Timeline();
    this.map = new MapView(setting);
    this.index = 0;
    this.playing = this.following = live;
    this.presence = this.chosen = this.pointed = this.timer = null;
    this.chances = [];
    byId("log").replaceChildren();
    byId("chat").replaceChildren(html("p", { class: "aside" }, say("noChat")));
    showMission(setting);
  }

  get moment() {
    return this.timeline.moments[this.index];
  }

  get over() {
    return this.timeline.moments.at(-1).state.over;
  }

  /** Goes on from where another viewer of the same battle was. */
  takeOver(old) {
    this.chosen = old.chosen;
    this.map.zoomBy(old.map.zoom);
    this.go(old.following ? Infinity : old.index);
    if (old.playing && !this.playing) this.playOrPause();
  }

  /** Steps were added. */
  grown() {
    if (this.following && this.timeline.last - this.index > MOST_BEHIND) this.go(Infinity);
    else if (this.playing && !this.timer) this.playOn();
    else this.showControls();
  }

  /** By the reader's wish. It stops the playing, unless it leads to the end of a live battle. */
  go(index) {
    this.stop();
    const onward = index === this.index + 1;
    this.index = Math.max(0, Math.min(this.timeline.last, index));
    this.playing = this.following = this.live && this.index === this.timeline.last;
    this.show(onward);
  }

  playOrPause() {
    const atEnd = this.index === this.timeline.last;
    if (atEnd && (this.over || !this.live)) this.go(0);
    this.stop();
    [this.playing, this.following] = [!this.playing, false];
    if (this.playing) this.playOn();
    else this.showControls();
  }

  playOn() {
    this.timer = null;
    if (this.index === this.timeline.last) {
      this.playing = this.following = this.live;
      return this.showControls();
    }
    this.index += 1;
    this.show(true);
    const hurry = this.following ? Math.max(1, (this.timeline.last - this.index) / 3) : 1;
    const dice = this.moment.step.lines.some(([, tone]) => tone === "dice");
    this.timer = setTimeout(() => this.playOn(), (STEP_TIME * (dice ? 2 : 1)) / hurry);
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  show(moving = false) {
    this.map.show(this.moment, moving);
    this.showControls();
    this.showChosen();
    showLog(this.timeline.moments, this.index);
  }

  showControls() {
    const { index, timeline } = this;
    const atEnd = index === timeline.last;
    const onAir = this.following && !this.moment.state.over && this.presence !== null;
    Object.assign(byId("slider"), { max: timeline.last, value: index });
    byId("position").textContent = onAir ? say("live") : `${index}/${timeline.last}`;
    byId("position").className = onAir ? "live" : "";
    byId("play").ariaPressed = this.playing && !(atEnd && this.over);
    for (const id of ["start", "turnBack", "back"]) byId(id).ariaDisabled = index === 0;
    for (const id of ["on", "turnOn", "end"]) byId(id).ariaDisabled = atEnd;
    byId("chances").hidden = !this.chances.length;
    if (this.chances.length) showChances(this.chances, index, timeline.last);
    this.now = onAir ? this.presence : null;
    showScore(this.setting, this.moment.state, this.now);
  }

  unitAt(cell) {
    return [...this.moment.units].find(([, unit]) => cell && String(unit.at) === String(cell));
  }

  choose(id) {
    this.chosen = id === this.chosen ? null : id;
    const at = this.moment.units.get(this.chosen)?.at;
    if (at) this.map.bringIntoView(at);
    this.showChosen();
  }

  point(cell) {
    this.pointed = cell;
    this.showCaption();
  }

  showChosen() {
    this.map.frame(this.moment.units.get(this.chosen)?.at);
    this.showCaption();
    if (!byId("forces").hidden) showForces(this.setting, this.moment, this.chosen);
  }

  /** Of the cell that is pointed at, or else the chosen unit, or else the objectives. */
  showCaption() {
    const cell = this.pointed ?? this.moment.units.get(this.chosen)?.at;
    const unit = this.unitAt(cell)?.[1];
    const ground = cell && say(`ground ${this.setting.rows[cell[1]][cell[0]]}`);
    const about = [unit && `${unit.name} (${say(unit.side)}): ${unit.facts}`, ground].filter(Boolean);
    const parts = cell ? [cellName(this.setting, cell), ...about] : this.moment.state.standing;
    byId("caption").textContent = parts.join(" · ");
  }

  hear({ name, text, side }) {
    const line = html("p", { class: side ?? "" }, html("b", {}, isolated(name || "?"), ": "), isolated(text));
    byId("chat").querySelector(".aside")?.remove();
    byId("chat").append(line);
    if (byId("chat").children.length > MOST_CHAT) byId("chat").firstChild.remove();
    byId("chat").scrollTop = byId("chat").scrollHeight;
    document.querySelector('[data-panel="chat"]').classList.toggle("unread", byId("chat").hidden);
  }
}
