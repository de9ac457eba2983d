// The log and the chat, which both follow their end until the reader scrolls away from it.

const LOGGED_AT_ONCE = 300; // steps
const MOST_CHAT = 200;
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** A panel that stays at its end. A change of its size also scrolls it, which is not the reader's doing. */
class Tail {
  constructor(element, resized = () => {}) {
    this.element = element;
    this.following = true;
    element.onscroll = () => {
      if (this.size === this.measured) this.following = element.scrollHeight - element.scrollTop - element.clientHeight < 24;
    };
    new ResizeObserver(() => {
      resized();
      this.keepUp();
    }).observe(element);
  }

  get measured() {
    const { clientWidth, clientHeight, scrollHeight } = this.element;
    return `${clientWidth} ${clientHeight} ${scrollHeight}`;
  }

  keepUp() {
    if (this.following) this.element.scrollTop = this.element.scrollHeight;
    this.size = this.measured;
  }
}

class LogPanel {
  constructor() {
    this.tail = new Tail(byId("log"), () => this.fitLast());
    this.blocks = byId("steps");
    byId("earlier").onclick = () => this.showEarlier();
  }

  reset(moments) {
    [this.moments, this.kept, this.tail.following] = [moments, LOGGED_AT_ONCE, true];
    this.blocks.replaceChildren();
  }

  /** Tells the steps up to `last`. The lines that stay are kept, so that a screen reader hears only new ones. */
  show(last, shown = last) {
    const { blocks } = this;
    // Nothing is dropped from above a reader who has scrolled back.
    const first = this.tail.following ? Math.max(0, last - this.kept) : Math.min(this.first, Math.max(0, last - this.kept));
    Object.assign(this, { first, last, shown });
    for (const block of [...blocks.children]) {
      if (block.index < first || block.index > last) block.remove();
    }
    const made = (from, to) => this.moments.slice(from, to).map(({ step }, n) => logBlock(step, from + n));
    if (blocks.firstChild) blocks.prepend(...made(first, blocks.firstChild.index));
    blocks.append(...made(blocks.lastChild ? blocks.lastChild.index + 1 : first, last + 1));
    blocks.querySelector(".shown")?.classList.remove("shown");
    blocks.children[shown - first].classList.add("shown");
    byId("earlier").hidden = first === 0;
    this.fitLast();
    this.tail.keepUp();
  }

  showEarlier() {
    const log = byId("log");
    const fromEnd = log.scrollHeight - log.scrollTop;
    this.kept = this.last - this.first + LOGGED_AT_ONCE;
    this.tail.following = false;
    this.show(this.last, this.shown);
    log.scrollTop = log.scrollHeight - fromEnd;
  }

  /**
   * The last shot gives up its odds, and then its dice, until it is tapped, if it is taller than the panel.
   * One step after it, such as the end of the turn, counts too.
   */
  fitLast() {
    const last = this.blocks.lastChild;
    const block = last?.querySelector(".dice") ? last : last?.previousSibling;
    if (!block?.querySelector(".dice") || block.unfolded || !byId("log").clientHeight) return;
    block.classList.remove("no-odds", "no-dice");
    for (const fold of ["no-odds", "no-dice"]) {
      const height = last.offsetTop + last.offsetHeight - block.offsetTop;
      if (height > byId("log").clientHeight - 6) block.classList.add(fold);
    }
  }

  unfold(block) {
    block.unfolded = true;
    block.classList.remove("no-odds", "no-dice");
  }
}

function logBlock({ lines }, index) {
  const paragraphs = lines.map(([text, tone, side]) =>
    html("p", { class: `${tone} ${side ?? ""}` }, ...(tone === "dice" ? withDice(text) : [text])),
  );
  return Object.assign(html("div", { class: lines[0][2] ?? "" }, ...paragraphs), { index });
}

function withDice(text) {
  return text.split(/\[([1-6])\]/).map((part, n) => {
    if (n % 2 === 0) return part;
    const d = PIPS[part].map((pip) => `M${2.5 + (pip % 3) * 2.5} ${2.5 + Math.floor(pip / 3) * 2.5}h0`);
    const face = [svg("rect", { width: 10, height: 10, rx: 2 }), svg("path", { d: d.join("") })];
    return svg("svg", { class: "die", viewBox: "0 0 10 10", role: "img", "aria-label": part }, ...face);
  });
}

/** It outlives the link, since a server that restarts has forgotten what was said. */
class ChatPanel {
  constructor() {
    this.tail = new Tail(byId("chat"));
    this.tab = document.querySelector('[data-panel="chat"]');
  }

  reset() {
    this.heard = [];
    this.tab.classList.remove("unread");
    byId("chat").replaceChildren(html("p", { class: "aside", "data-text": "noChat" }, say("noChat")));
  }

  /** Takes the lines that a server remembers, apart from those that are shown already. */
  catchUp(lines) {
    const same = (one, other) => one.text === other.text && one.side === other.side;
    let known = Math.min(lines.length, this.heard.length);
    while (known && !this.heard.slice(-known).every((line, n) => same(line, lines[n]))) known -= 1;
    for (const line of lines.slice(known)) this.hear(line);
  }

  hear(said) {
    const { name, text, side } = said;
    if (!this.heard.length) byId("chat").replaceChildren();
    byId("chat").append(html("p", { class: side ?? "" }, html("b", {}, isolated(name || "?"), ": "), isolated(text)));
    if (this.heard.push(said) > MOST_CHAT) {
      this.heard.shift();
      byId("chat").firstChild.remove();
    }
    this.tail.keepUp();
    this.tab.classList.toggle("unread", byId("chat").hidden);
  }
}

const logPanel = new LogPanel();
const chatPanel = new ChatPanel();
