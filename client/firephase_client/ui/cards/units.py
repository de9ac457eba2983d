"""Units in the panel: a chip, a card and the roster."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Side, Unit
from firephase.words.campaigns import skill_words
from firephase.words.names import named, own_name, side_name, skill_names, unit_title
from firephase.words.objectives import bounty_words
from firephase.words.units import condition
from firephase_client.glyphs import unit_glyph
from firephase_client.ui.text import Line, Span, flow, pad, paragraph, width_of, wrap

_ROSTER_MARGINS = 10  # the columns of the star, the badge, the cell and the gaps
_SHORTEST_NAME = 14


class UnitLink(Struct, frozen=True):
    """A click on it selects the unit with this id."""

    unit: str


def badge(battle: Battle, unit: Unit, *, done: bool = False) -> Span:
    """Returns the unit's glyph in its side's colour. Only the map shows it on a bright body."""
    ink = f"{unit.side}-faint" if done or not unit.active else f"title {unit.side}-text"
    return Span(unit_glyph(unit, battle.rules), ink, _click(unit))


def chip(battle: Battle, unit: Unit, note: str = "") -> Line:
    """A badge with its cell, or with the vehicle that the map shows in its place, and a note."""
    token, where = badge(battle, unit), str(unit.at)
    if unit.inside and not unit.lost:
        where = _("in {vehicle}").format(vehicle=badge(battle, battle.units[unit.inside]).text)
    gap = "" if token.text.endswith(" ") else " "
    return [token, Span(f"{gap}{where}{note}", "text", _click(unit))]


def chips(battle: Battle, units: Iterable[Unit], width: int) -> list[Line]:
    """A line with a chip for each unit, as far as it holds them."""
    lines = flow([chip(battle, unit) for unit in units], width)
    return [[*lines[0][:-2], Span("…")]] if lines[1:] else lines


def headline(battle: Battle, unit: Unit, width: int, ink: str = "title") -> list[Line]:
    """The unit's badge, name and cell. A long name takes the cell's room, and then another row."""
    where = f" {unit.at}"
    title = unit_title(unit)
    first, *rest = wrap(title if len(title + where) <= width - 3 else own_name(unit), width - 3)
    lines = [[badge(battle, unit), Span(f" {first}", ink)], *([Span(f"   {r}", ink)] for r in rest)]
    if width_of(lines[-1]) + len(where) <= width:
        lines[-1].append(Span(where, "dim"))
    return lines


def card(battle: Battle, unit: Unit, width: int) -> list[Line]:
    """The unit's headline, with its side, condition, skills and any crowded-out cell below."""
    head = headline(battle, unit, width)
    untold = unit.name and unit_title(unit) not in head[0][1].text
    what = named(unit.type.name) if untold else side_name(unit.side)
    where = [] if head[-1][-1].text == f" {unit.at}" else [str(unit.at)]
    facts = ", ".join([*where, what, *condition(battle, unit), *bounty_words(battle, unit)])
    told = paragraph(facts, width, "warn" if unit.damage else "dim")
    return [*head, *told, *_skills(battle, unit, width)]


def _skills(battle: Battle, unit: Unit, width: int) -> list[Line]:
    """Says what each skill does, if that takes no more than a line."""
    told = "; ".join(f"{named(s.name)}: {skill_words(s, battle.rules)}" for s in unit.skills)
    words = told if len(told) <= width else skill_names(unit.skills)
    return paragraph(words, width, "good") if words else []


def grenades(battle: Battle, unit: Unit) -> str:
    """Rounds left of whatever runs out."""
    weapons = battle.rules.weapons
    return ", ".join(f"{short_name(weapons[weapon])} ×{n}" for weapon, n in unit.ammo.items())


def short_name(weapon: Weapon) -> str:
    """A weapon's name, or a grenade's abbreviation."""
    if weapon.kind is not Kind.GRENADE:
        return named(weapon.name)
    return _("frag") if weapon.infantry else _("AT")


def roster(battle: Battle, side: Side, width: int, to_act: Collection[str] = ()) -> list[Line]:
    """A line to a unit. A star marks those who have still to act."""
    units = [unit for unit in battle.units.values() if unit.side is side]
    told = {unit.id: _roster_facts(battle, unit, brief=width <= 60) for unit in units}
    column = max((len(unit_title(unit)) for unit in units), default=0)
    hurt = (told[unit.id] for unit in units if unit.damage or not unit.active)
    states = max((len(facts[0]) for facts in hurt), default=0)
    column = min(column, max(_SHORTEST_NAME, width - _ROSTER_MARGINS - states))
    room = width - _ROSTER_MARGINS - column
    lines = []
    for unit in units:
        click, ready = _click(unit), unit.id in to_act
        where = "" if unit.lost else str(unit.at)
        # Where both do not fit, the name stays and the type goes, which the badge still tells.
        name = pad(title if len(title := unit_title(unit)) <= column else own_name(unit), column)
        ink = "warn" if unit.damage and not unit.lost else "dim"
        lines.append(
            [
                Span("*" if ready else " ", "key", click),
                badge(battle, unit, done=bool(to_act) and not ready),
                Span(f" {where:4} {name} ", "faint" if unit.lost else "text", click),
                Span(_as_many_as_fit(told[unit.id], room), ink, click),
            ]
        )
    return lines


def _as_many_as_fit(facts: list[str], room: int) -> str:
    wordings = (", ".join(facts[:count]) for count in range(len(facts), 0, -1))
    return next((words for words in wordings if len(words) <= room), "")


def _roster_facts(battle: Battle, unit: Unit, *, brief: bool) -> list[str]:
    facts = condition(battle, unit)
    if brief:
        told = [facts[0]] if unit.damage or not unit.active else []
        facts = told + [_("in a vehicle")] * bool(unit.inside and not unit.lost)
    carries = unit.active and any(unit.ammo.values())
    return [*facts, grenades(battle, unit)] if carries else facts


def _click(unit: Unit) -> UnitLink | None:
    return None if unit.lost else UnitLink(unit.id)
