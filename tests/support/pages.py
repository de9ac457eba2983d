"""Whole battles for the browser page to show."""

from functools import cache

from firephase.bots import make_bot
from firephase.bots.base import next_order
from tests.support.armies import FIELD
from tests.support.logs import begun, give, shares, write

# Armies, scoring in a side's own turn, arrivals, house rules.
EVERYTHING = FIELD.replace(
    "turns = 6",
    """turns = 6
scoring = "own-turn"
house_rules = ["cover", "overwatch", "mutual-lines"]
units = [{ id = "late", type = "khshal", side = "steel", at = "F1", arrives = 2 }]""",
)

# Steps through the whole battle, and lists whatever of each shot a reader could not see.
UNSEEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inside = (element, frame) => {
    const [box, room] = [element, all(frame)[0]].map((each) => each.getBoundingClientRect());
    return box.top >= room.top - 1 && box.bottom <= Math.min(room.bottom, innerHeight) + 1
      && box.left >= room.left - 1 && box.right <= room.right + 1;
  };
  const [faults, sizes] = [[], []];
  while (all("#on")[0].ariaDisabled === "false") {
    all("#on")[0].click();
    const block = all("#steps > div").at(-1);
    const before = block.previousSibling;
    const turnEnds = !block.querySelector(".odds") && block.children.length === 1;
    if (turnEnds && before?.querySelector(".odds") && !inside(before, "#log"))
      faults.push("before " + before.textContent);
    if (!block.querySelector(".odds")) continue;
    const tags = all(".tag.unit");
    const seen = {
      lines: inside(block, "#log"),
      ring: all(".aim.now").length && all(".aim.now").every((ring) => inside(ring, "#window")),
      names: tags.length > 1 && tags.every((tag) => inside(tag.querySelector("rect"), "#window")),
      shooter: tags.some((tag) => block.textContent.includes(tag.textContent)),
      rulers: all(".ruler.lit").length === 2,
    };
    faults.push(...Object.keys(seen).filter((k) => !seen[k]).map((k) => k + block.textContent));
    sizes.push(all("#map")[0].getScreenCTM().a * 10);
  }
  return [faults, sizes.sort((a, b) => a - b)];
}"""


def phone(width, height):
    """A browser's options. The camera does not glide, so the view is final after each step."""
    touch = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    return {"viewport": {"width": width, "height": height}, **touch}


@cache
def fought(scenario, level="regular", seed=1, **opening):
    """The log of a battle between two bots. It is shared, so nothing may be added to it."""
    log, bot = begun(scenario=scenario, revision=2, **opening), make_bot(level, seed)
    while side := log.battle.to_act:
        if log.waiting:
            write(log, log.roll(shares(log)))
        else:
            give(log, side, next_order(bot, log.battle, side))
    return log
