// The battle after each step. A step names only what changed, and moments share the rest.

const MOST_MARKED = 40; // steps of one turn whose marks stay on the map

class Timeline {
  constructor(setting) {
    this.setting = setting;
    this.moments = [];
    this.fields = []; // the step at which each battle of a campaign got its sector
  }

  get last() {
    return this.moments.length - 1;
  }

  /** The step at which both players were seated. Until they are, there is only the last. */
  get first() {
    const begun = this.moments.findIndex(({ state }) => state.begun);
    return begun < 0 ? this.last : begun;
  }

  /** The first step at which the armies stand on the map. */
  get opening() {
    return this.moments.findIndex(({ state }) => state.begun && !state.preparing);
  }

  add(step) {
    const empty = { units: new Map(), marks: [], lastShot: [] };
    let before = this.moments.at(-1) ?? { ...empty, state: {}, setting: this.setting };
    if (step.field) {
      before = { ...before, ...empty, setting: { ...this.setting, ...step.field } };
      this.fields.push(this.moments.length);
    }
    const units = step.units.length ? new Map(before.units) : before.units;
    for (const [id, changes] of step.units) {
      if (changes) units.set(id, { ...units.get(id), ...changes });
      else units.delete(id);
    }
    // A side's marks stay until the other side has done something, so that they can be seen.
    let { marks, markedBy } = before;
    if (step.undo) marks = marks.slice(0, -1);
    if (step.marks) {
      const kept = markedBy === before.state.mover ? marks.slice(-MOST_MARKED) : [];
      [marks, markedBy] = [[...kept, step.marks], before.state.mover];
    }
    const lastShot = step.marks?.some(({ kind }) => kind === "fire") ? step.marks : before.lastShot;
    const [state, war] = [{ ...before.state, ...step.state }, step.war ?? before.war];
    this.moments.push({ step, units, marks, markedBy, lastShot, state, war, setting: before.setting });
  }

  /** The step at which a campaign's battle has its armies on the map, or as near as it has come to that. */
  startOf(battle) {
    const picked = this.fields[battle - 1];
    const placed = this.moments.findIndex(({ state }, index) => index >= picked && !state.preparing);
    return placed < 0 ? picked : placed;
  }

  /** The nearest step before or after `index` that begins a side's turn, or else that end. */
  turnFrom(index, way) {
    let found = index + way;
    while (found > 0 && found < this.last && !("mover" in this.moments[found].step.state)) found += way;
    return found;
  }
}
