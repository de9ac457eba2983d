// One battle on the screen, and the reader's place in it.

const STEP_TIME = 650;
const MOST_BEHIND = 40; // steps that live play may be ahead by, before the page skips to it

class Viewer {
  /** With `live`, it follows the battle's end as that grows. */
  constructor(setting, live) {
    this.live = live;
    this.timeline = new Timeline(setting);
    this.map = new MapView(setting);
    this.index = 0;
    this.playing = this.following = live;
    this.presence = this.tapped = this.chosen = this.pointed = this.timer = this.warShown = this.warTold = null;
    this.chances = [];
    logPanel.reset(this.timeline.moments);
    showMission(setting);
  }

  get moment() {
    return this.timeline.moments[this.index];
  }

  /** In a campaign, that of the battle which is shown. */
  get setting() {
    return this.map.setting;
  }

  get over() {
    return this.timeline.moments.at(-1).state.over;
  }

  /** Goes on from where another viewer of the same battle was. */
  takeOver(old) {
    this.map.camera.chosenScale = old.map.camera.chosenScale;
    this.go(old.following ? Infinity : old.index);
    this.chosen = old.chosen;
    this.showChosen();
    if (old.playing && !this.playing) this.playOrPause();
  }

  /** Steps were added. */
  grown() {
    if (this.following && this.timeline.last - this.index > MOST_BEHIND) this.go(Infinity);
    else if (this.playing && !this.timer) this.playOn();
    else this.showControls();
  }

  /** By the reader's wish. It stops the playing, unless it leads to the end of a live battle. */
  go(index, told = null) {
    this.stop();
    const onward = index === this.index + 1;
    this.index = clamp(index, this.timeline.first, this.timeline.last);
    this.playing = this.following = this.live && this.index === this.timeline.last;
    this.tapped = null;
    if (told === null || this.following) logPanel.tail.following = true;
    this.show(onward, told);
  }

  goToBattle(number) {
    const start = this.timeline.startOf(number);
    if (start !== undefined) this.go(start);
  }

  /** Shows the step of a line of the log, and leaves the later lines where they are. */
  goToLine(block) {
    logPanel.unfold(block);
    this.chosen = null;
    this.go(block.index, logPanel.last);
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
    [this.index, this.tapped] = [this.index + 1, null];
    this.show(true);
    const hurry = this.following ? Math.max(1, (this.timeline.last - this.index) / 3) : 1;
    const dice = this.moment.step.lines.some(([, tone]) => tone === "dice");
    const next = () => released.then(() => this.timer === timer && this.playOn());
    const timer = (this.timer = setTimeout(next, (STEP_TIME * (dice ? 2 : 1)) / hurry));
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  show(moving, told = null) {
    if (this.moment.setting !== this.setting) this.changeField(this.moment.setting);
    this.map.show(this.moment, moving);
    this.showControls();
    this.showChosen();
    logPanel.show(told ?? this.index, this.index);
  }

  changeField(setting) {
    const { camera } = this.map;
    camera.stop();
    this.map = new MapView(setting);
    this.map.camera.chosenScale = camera.chosenScale;
    this.tapped = this.chosen = this.pointed = null;
    showMission(setting);
  }

  /** The tab tells the whole war so far, wherever the reader is in it. */
  showWar() {
    const [shown, latest] = [this.moment.war, this.timeline.moments.at(-1).war];
    if (latest !== this.warTold) showWar(latest);
    if (latest !== this.warTold || shown !== this.warShown) showChapters(latest, shown);
    [this.warShown, this.warTold] = [shown, latest];
  }

  showControls() {
    const { index, timeline } = this;
    const { first, last } = timeline;
    const atEnd = index === last;
    const onAir = this.following && !this.moment.state.over && this.presence !== null;
    Object.assign(byId("slider"), { min: first, max: last, value: index });
    byId("position").textContent = onAir ? say("live") : `${Math.max(0, index - first)}/${last - first}`;
    byId("position").className = onAir ? "live" : "";
    byId("play").ariaPressed = this.playing && !(atEnd && this.over);
    for (const id of ["start", "turnBack", "back"]) byId(id).ariaDisabled = index <= first;
    for (const id of ["on", "turnOn", "end"]) byId(id).ariaDisabled = atEnd;
    byId("chances").hidden = !this.chances.length;
    if (this.chances.length) showChances(this.chances, index, timeline, this.moment.war ? "battleChances" : "chances");
    if (this.moment.war) this.showWar();
    this.now = onAir ? this.presence : null;
    showScore(this.setting, this.moment.state, this.now);
  }

  unitAt(cell) {
    return [...this.moment.units].find(([, unit]) => cell && String(unit.at) === String(cell));
  }

  /** Picks a unit, or lets go of the one that is picked. */
  choose(id) {
    this.chosen = id === this.chosen ? null : id;
    this.tapped = null;
    this.showChosen();
    if (this.chosenCell) this.map.camera.lookAt([this.chosenCell]);
  }

  /** A tap on bare ground names its cell, unless it only lets go of what was picked. */
  tap(event) {
    const id = this.map.unitNear(event);
    if (id) return this.choose(id);
    this.tapped = this.chosenCell || event.pointerType === "mouse" ? null : this.map.cellAt(event);
    this.chosen = null;
    this.showChosen();
  }

  get chosenCell() {
    return this.moment.units.get(this.chosen)?.at ?? this.tapped;
  }

  point(cell) {
    this.pointed = cell;
    this.showCaption();
  }

  showChosen() {
    this.map.choose(this.chosenCell);
    this.showCaption();
    if (!byId("forces").hidden) showForces(this.setting, this.moment, this.chosen);
  }

  /** Of the cell that is pointed at, or else the chosen unit, or else the objectives. */
  showCaption() {
    const cell = this.pointed ?? this.chosenCell;
    const unit = this.unitAt(cell)?.[1];
    const ground = cell && say(`ground ${this.setting.rows[cell[1]][cell[0]]}`);
    const place = this.setting.objectives.find(({ cells }) => cells.some((each) => String(each) === String(cell)));
    const about = [unit && `${unit.name} (${say(unit.side)}): ${unit.facts}`, ground, place?.name].filter(Boolean);
    const parts = cell ? [cellName(this.setting, cell), ...about] : this.moment.state.standing;
    byId("caption").textContent = parts.join(" · ");
    byId("caption").className = cell ? "of-cell" : "";
  }
}
