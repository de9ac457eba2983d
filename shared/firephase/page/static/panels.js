// The words around the map: the score, the forces, the mission, the graph and a campaign's battles.

const DAY = 24 * 3600;

const cellName = (setting, [x, y]) => `${setting.columns[x]}${y + 1}`;

/** `presence` is null unless the battle is shown as it is now. */
function showScore({ sides }, state, presence) {
  const [first, second] = sides.map((side) => {
    const away = presence && side in state.players && !presence.present.includes(side);
    const about = [say(side), away && say("away")].filter(Boolean).join(" · ");
    return html(
      "div",
      { class: `player ${side} ${state.side === side ? "acting" : ""}` },
      html(
        "div",
        {},
        html("p", { class: "name" }, isolated(state.players[side] ?? say("free"))),
        html("small", {}, about, " ", html("span", { class: "clock", id: `clock-${side}` })),
      ),
      state.points && html("span", { class: "points" }, state.points[side]),
    );
  });
  const doing = html("b", { id: "doing", class: state.side ?? "" }, state.doing);
  const standing = html("p", { class: "standing" }, html("small", { id: "turn" }, state.turn), doing);
  byId("score").classList.toggle("over", state.over);
  byId("score").replaceChildren(first, standing, second);
  showClocks(presence);
}

function showClocks(presence) {
  for (const [side, seconds] of Object.entries(presence?.clock ?? {})) {
    const ticking = presence.ticking === side;
    const left = Math.max(0, Math.round(seconds - (ticking ? (Date.now() - presence.came) / 1000 : 0)));
    byId(`clock-${side}`).textContent = clockFace(left);
    byId(`clock-${side}`).classList.toggle("ticking", ticking);
  }
}

function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (seconds >= DAY) return say("days", { days: Math.floor(hours / 24), hours: hours % 24 });
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, n) => String(part).padStart(n ? 2 : 1, "0")).join(":");
}

function showForces(setting, { state, units }, chosen) {
  const focused = document.activeElement.dataset?.unit;
  const row = ([id, unit]) =>
    html(
      "button",
      { class: unit.look, "data-unit": id, "aria-pressed": id === chosen },
      svg("svg", { viewBox: "-6.5 -6.5 13 13", "aria-hidden": true }, drawCounter(unit)),
      html("span", {}, isolated(unit.name), ` ${unit.at ? cellName(setting, unit.at) : ""}`, html("small", {}, unit.facts)),
    );
  const lists = setting.sides.flatMap((side) => [
    html("h3", { class: side }, say(side)),
    ...[...units].filter(([, unit]) => unit.side === side).map(row),
  ]);
  byId("forces").replaceChildren(...state.standing.map((text) => html("p", {}, text)), ...lists);
  lists.find((button) => focused && button.dataset.unit === focused)?.focus({ preventScroll: true });
}

function showMission({ briefing }) {
  const asides = [say("legend", DATA.signs), say("gestures"), say("keys"), DATA.hash && say("hash", DATA)].filter(Boolean);
  byId("mission").replaceChildren(
    ...briefing.map((text) => html("p", {}, text)),
    ...asides.map((text) => html("p", { class: "aside" }, text)),
  );
}

/** `chances` are Steel's, each after the number of its step. */
function showChances(chances, index, { first, last }, label) {
  const x = (step) => (1000 * (step - first)) / Math.max(1, last - first);
  const points = [[first, chances[0][1]], ...chances, [last, chances.at(-1)[1]]];
  const curve = points.map(([step, chance]) => `${x(step)} ${100 - 100 * chance}`).join("L");
  byId("graph").replaceChildren(
    svg("path", { class: "empire", d: `M0 0L${curve}V0z` }),
    svg("path", { class: "steel", d: `M0 100L${curve}V100z` }),
    svg("path", { class: "even", d: "M0 50H1000" }),
    svg("path", { class: "curve", d: `M${curve}` }),
    svg("path", { class: "now", d: `M${x(index)} 0V100` }),
  );
  const steel = Math.round(100 * points.findLast(([step]) => step <= index)[1]);
  byId("chance").textContent = `${say(label)}: ${say("steel")} ${steel}% · ${say("empire")} ${100 - steel}%`;
}

/** Battles have the winners' colours as of the moment `shown`, and every one in `latest` can be gone to. */
function showChapters(latest, shown) {
  const focused = document.activeElement.dataset?.battle;
  const buttons = Array.from({ length: latest.length }, (_none, n) => {
    const [name, winner] = [latest.battles[n]?.[0], shown.battles[n]?.[1]];
    const states = { "aria-disabled": !name, "aria-current": n === shown.battles.length - 1 };
    const title = [say("toBattle", { n: n + 1 }), winner && say(winner)].filter(Boolean).join(" · ");
    return html(
      "button",
      { class: winner ?? "", "data-battle": n + 1, title, ...states },
      html("b", { class: winner ? `seat ${winner}` : "" }, n + 1),
      name && html("span", {}, isolated(name)),
    );
  });
  byId("chapters").replaceChildren(...buttons);
  buttons[focused - 1]?.focus();
}

/** A mistake's row is a button, which names the entry that shows it. */
function showReview(sections) {
  const row = ({ figure, words, why, entry }) =>
    html(why ? "button" : "div", why ? { "data-entry": entry } : {}, html("b", {}, figure), html("span", {}, words, why && html("small", {}, why)));
  const section = ([title, sentences, rows]) => [html("h3", {}, isolated(title)), ...sentences.map((text) => html("p", {}, text)), ...rows.map(row)];
  byId("review").replaceChildren(...sections.flatMap(section));
  document.querySelector('[data-panel="review"]').hidden = !sections.length;
}

function showWar({ sections }) {
  const line = ([text, side]) => html("p", { class: side ? `seat ${side}` : "" }, isolated(text));
  byId("war").replaceChildren(...sections.flatMap(([title, lines]) => [html("h3", {}, isolated(title)), ...lines.map(line)]));
}
