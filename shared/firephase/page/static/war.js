// A campaign: the row of its battles over the map, and the War tab.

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

function showWar({ sections }) {
  const line = ([text, side]) => html("p", { class: side ? `seat ${side}` : "" }, isolated(text));
  byId("war").replaceChildren(...sections.flatMap(([title, lines]) => [html("h3", {}, isolated(title)), ...lines.map(line)]));
}
