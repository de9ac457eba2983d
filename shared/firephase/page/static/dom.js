// Making elements, and holding them still under a finger. Text only ever goes in as text.
// These files are joined into one module, in the order that document.py lists.

const DATA = JSON.parse(document.getElementById("data").textContent);
let language = "en";

const byId = (id) => document.getElementById(id);

/** One of the page's own texts, with its {fields} filled in. */
function say(name, fields = {}) {
  return DATA.words[language][name].replace(/\{(\w+)\}/g, (_whole, key) => fields[key] ?? "?");
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false && child != null && child !== ""));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(byId("map").namespaceURI, tag), attributes, children);
}

/** Other people's text, kept from reordering what stands around it. */
const isolated = (text) => html("bdi", {}, text);

const LONGEST_PRESS = 2000;
const CLICK_DELAY = 60; // a tap's click comes a little after the finger has lifted

/**
 * Settles once nothing is pressed. All that changes the page by itself waits for it, since a click
 * is lost if what was pressed is redrawn or moves away. A release may never be told, so it has a limit.
 */
let released = Promise.resolve();

function listenForPresses() {
  let release = null;
  document.onpointerdown = () => {
    release?.(); // so that a run of taps cannot hold the battle up
    released = new Promise((resolve) => (release = resolve));
    setTimeout(release, LONGEST_PRESS);
  };
  document.onpointerup = document.onpointercancel = () => release && setTimeout(release, CLICK_DELAY);
}

/** Puts the markup's own texts into the current language. */
function translate() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.dataset.text);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
    if (element.tagName === "BUTTON") element.title = say(element.dataset.label);
  }
}
