// What the address asks for: the list of battles, one of them, or the replay inside this file.

const REMATCH_DELAY = 5000; // for reading the result
const FINAL = ["password", "battle-password", "no-such-battle", "damaged"]; // refusals that take the battle away
const KEY = new URLSearchParams(location.search).get("key") ?? ""; // to a locked server or battle

let viewer = null;
let feed = null;
let asked = {}; // the battle, and the rematch that follows it

function reveal(part) {
  for (const id of ["lobby", "viewer"]) byId(id).hidden = id !== part;
}

function announce(...content) {
  const words = content.map((part) => part.textContent ?? part).join("");
  if (words !== byId("notice").textContent) byId("notice").replaceChildren(...content);
}

function entitle(...parts) {
  byId("title").textContent = parts.filter(Boolean).join(" · ");
  document.title = [...parts, "Firephase"].filter(Boolean).join(" · ");
}

/** Shows a battle, from the same place if it is the one that was shown. */
function present(setting, steps, live) {
  const old = viewer;
  old?.stop();
  old?.map.camera.stop();
  reveal("viewer");
  entitle(setting.title, setting.battle);
  byId("chapters").hidden = warTab().hidden = !steps[0].war;
  viewer = new Viewer(setting, live);
  for (const step of steps) viewer.timeline.add(step);
  viewer.chances = (DATA.chances ?? []).map(([entry, chance]) => [stepOf(entry), chance]);
  if (old) viewer.takeOver(old);
  else viewer.go(live ? Infinity : viewer.timeline.opening);
  if (warTab().hidden && !byId("war").hidden) openPanel("log");
}

const stepOf = (entry) => viewer.timeline.moments.findLastIndex(({ step }) => step.entry <= entry);

const warTab = () => document.querySelector('[data-panel="war"]');

const linkTo = (battle) => `#${encodeURIComponent(battle)}`;

function showBattles(battles) {
  const focused = document.activeElement.hash;
  const rows = battles.map(({ battle, mission, players, status, state, locked }) => {
    const seat = (side) =>
      html("span", { class: `seat ${side}`, title: say(side) }, isolated(players[side] ?? say("free")));
    return html(
      "a",
      { href: linkTo(battle) },
      html("b", {}, isolated(battle)),
      html("span", { class: status }, locked ? `${say("locked")} · ${state}` : state),
      html("span", {}, seat("steel"), seat("empire")),
      html("span", {}, isolated(mission)),
    );
  });
  reveal("lobby");
  entitle();
  byId("no-battles").hidden = rows.length > 0;
  byId("battles").replaceChildren(...rows.map((row) => html("li", {}, row)));
  rows.find((row) => row.hash === focused)?.focus({ preventScroll: true });
}

function showRefusal({ code, message, details }) {
  if (FINAL.includes(code)) forgetBattle();
  const words = code in DATA.words[language] ? say(code, details) : message;
  announce(words, " ", asked.battle ? html("a", { href: "#" }, say("battles")) : "");
}

/** A reader who has stepped back, or who came for an old battle, is left where he is. */
function offerRematch(battle, follow) {
  announce(html("a", { href: linkTo(battle) }, say("rematch", { battle })));
  asked.rematch = battle;
  const from = asked;
  setTimeout(() => {
    if (follow && asked === from && viewer?.following) location.hash = linkTo(battle);
  }, REMATCH_DELAY);
}

function connect() {
  let arriving = null; // a battle whose steps are still on their way
  let [presence, chat] = [null, []];
  const takers = {
    battles({ battles }) {
      announce();
      showBattles(battles);
    },
    battle(message) {
      arriving = { ...message, steps: [] };
    },
    steps({ steps, more }) {
      if (!arriving) {
        for (const step of steps) viewer.timeline.add(step);
        return viewer.grown();
      }
      arriving.steps.push(...steps);
      if (more) return;
      const missed = viewer !== null && !asked.rematch; // it was made while the link was down
      announce();
      present(arriving.setting, arriving.steps, true);
      if (arriving.rematch) offerRematch(arriving.rematch, missed);
      arriving = null;
      takers.ready = true;
      takers.presence(presence);
      chatPanel.catchUp(chat.splice(0));
    },
    presence(message) {
      presence = message && { came: Date.now(), ...message };
      byId("watching").textContent = presence?.watching ?? "";
      if (!takers.ready) return;
      viewer.presence = presence;
      viewer.showControls();
    },
    said: (message) => (takers.ready ? chatPanel.hear(message) : chat.push(message)),
    rematch: ({ battle }) => offerRematch(battle, true),
    refused(message) {
      drop();
      showRefusal(message);
    },
    offline() {
      drop();
      announce(say("offline"));
    },
  };
  const drop = () => {
    takers.presence(null);
    [takers.ready, chat, arriving] = [false, [], null];
  };
  feed?.close();
  if (!viewer) announce(say("connecting"));
  const take = (message) => released.then(() => feed === own && takers[message.type]?.(message));
  const own = (feed = new Feed({ battle: asked.battle, key: KEY, language }, take));
}

function followAddress() {
  let battle = location.hash.slice(1);
  try {
    battle = decodeURIComponent(battle);
  } catch {
    // A name with a % in it, typed by hand, is taken as it stands.
  }
  asked = { battle };
  forgetBattle();
  connect();
}

function forgetBattle() {
  viewer?.stop();
  viewer?.map.camera.stop();
  viewer = null;
  byId("watching").textContent = "";
  entitle(asked.battle);
  chatPanel.reset();
  reveal(null);
}

function showReplay() {
  present(DATA.replay[language].setting, DATA.replay[language].steps, false);
  showReview(DATA.replay[language].review);
}

function openPanel(name) {
  for (const tab of byId("tabs").children) {
    const open = tab.dataset.panel === name;
    tab.ariaPressed = open;
    byId(tab.dataset.panel).hidden = !open;
    if (open) tab.classList.remove("unread");
  }
  byId("viewer").dataset.open = name;
  viewer?.showChosen();
}

const ACTIONS = {
  start: () => viewer.go(0),
  turnBack: () => viewer.go(viewer.timeline.turnFrom(viewer.index, -1)),
  back: () => viewer.go(viewer.index - 1),
  play: () => viewer.playOrPause(),
  on: () => viewer.go(viewer.index + 1),
  turnOn: () => viewer.go(viewer.timeline.turnFrom(viewer.index, 1)),
  end: () => viewer.go(Infinity),
  zoomIn: () => viewer.map.camera.zoomBy(1.5),
  zoomOut: () => viewer.map.camera.zoomBy(1 / 1.5),
  whole: () => viewer.map.camera.toggleWhole(),
};
const KEYS = { Home: "start", End: "end", ArrowLeft: "back", ArrowRight: "on", " ": "play", "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "whole" };
const SHIFTED_KEYS = { ArrowLeft: "turnBack", ArrowRight: "turnOn" };

/** These keys are the viewer's, whatever has the focus. A control is still worked by Enter, ↑ and ↓. */
function takeKey(event) {
  const toBattle = /^[1-9]$/.test(event.key) && (() => viewer.goToBattle(event.key));
  const action = toBattle || ACTIONS[(event.shiftKey && SHIFTED_KEYS[event.key]) || KEYS[event.key]];
  if (!action || byId("viewer").hidden || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (event.type === "keydown") action();
}

function listen() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
  document.onkeydown = document.onkeyup = takeKey; // Space presses a button as it comes up
  byId("slider").oninput = ({ target }) => viewer.go(target.valueAsNumber);
  byId("graph").onpointerdown = byId("graph").onpointermove = ({ type, buttons, clientX, pointerId }) => {
    if (type === "pointerdown" && buttons === 1) byId("graph").setPointerCapture(pointerId);
    if (!byId("graph").hasPointerCapture(pointerId)) return;
    const { x, width } = byId("graph").getBoundingClientRect();
    const { first, last } = viewer.timeline;
    viewer.go(first + Math.round(((clientX - x) / width) * (last - first)));
  };
  byId("tabs").onclick = ({ target }) => target.dataset.panel && openPanel(target.dataset.panel);
  byId("chapters").onclick = ({ target }) => viewer.goToBattle(target.closest("button")?.dataset.battle);
  byId("forces").onclick = ({ target }) => viewer.choose(target.closest("button")?.dataset.unit);
  byId("review").onclick = ({ target }) => {
    const row = target.closest("button");
    if (row) viewer.go(stepOf(Number(row.dataset.entry)));
  };
  byId("steps").onclick = ({ target }) => {
    const block = target.closest("#steps > div");
    if (block && getSelection().isCollapsed) viewer.goToLine(block);
  };
  listenForPresses();
  listenForGestures(byId("map"), () => viewer.map.camera, (event) => viewer.tap(event));
  byId("map").onpointermove = (event) => event.pointerType === "mouse" && viewer.point(viewer.map.cellAt(event));
  byId("map").onpointerleave = () => viewer?.point(null);
  new ResizeObserver(() => viewer?.map.camera.resized()).observe(byId("window"));
  byId("language").onchange = ({ target }) => {
    language = target.value;
    translate();
    remembered(() => localStorage.setItem("language", language));
    if (DATA.replay) showReplay();
    else connect();
  };
  setInterval(() => viewer && showClocks(viewer.now), 250);
}

/** A browser may be set to refuse all storage. */
function remembered(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

function start() {
  const wanted = [remembered(() => localStorage.getItem("language")), ...navigator.languages, DATA.language];
  language = wanted.map((tag) => tag?.split("-")[0]).find((code) => code in DATA.languages) ?? "en";
  byId("language").append(...Object.entries(DATA.languages).map(([code, name]) => new Option(name, code)));
  byId("language").value = language;
  translate();
  openPanel("log");
  listen();
  if (DATA.replay) {
    byId("home").removeAttribute("href");
    document.querySelector('[data-panel="chat"]').hidden = true;
    showReplay();
  } else {
    window.onhashchange = followAddress;
    followAddress();
  }
}

start();
