"""What a ruleset adds to the built-in one and what it changes, and a type of unit in it."""

from firephase.files.differences import differences
from firephase.locales import _
from firephase.rules.combat.odds import row_odds
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Kind, Ruleset, UnitType
from firephase.rules.model.units import Side, muster
from firephase.words.names import named, percent, side_name
from firephase.words.terms import edited_tables
from firephase.words.units import unit_letter
from firephase_client.ui.text import Line, Span, indented, paragraph
from firephase_client.user.own_types import own_types


def ruleset_lines(rules: Ruleset, width: int) -> list[Line]:
    """Each new type, and then any other change."""
    new = own_types(rules)
    lines = paragraph(named(rules.name), width, "title")
    for kind in new:
        lines += [[], type_label(rules, kind), *indented(type_lines(rules, kind, width - 2), 2)]
    added = {f"types.{kind.id}" for kind in new}
    if places := [place for place in differences(rules, from_today=True) if place not in added]:
        lines += [[], *paragraph(edited_tables(places, len(places)), width, "warn")]
    elif not new:
        lines += [[], *paragraph(_("The same tables as the built-in ones."), width, "dim")]
    return lines


def type_label(rules: Ruleset, kind: UnitType, side: Side = Side.STEEL) -> Line:
    """Gives the type's letter, as its side has it on the map, and its name."""
    side = Side(kind.side or side)
    letter = unit_letter(muster(rules, kind.id, kind.id, side, Cell(0, 0)), rules)
    return [Span(f"{letter} ", f"{side}-text" if kind.side else "key"), Span(named(kind.name))]


def type_lines(rules: Ruleset, kind: UnitType, width: int) -> list[Line]:
    """Lists the type's id and price, its move and armour, and its weapons."""
    price = _("{cost} points").format(cost=kind.cost) if kind.cost else _("not for sale")
    sold = [kind.id, side_name(Side(kind.side)) if kind.side else _("either side"), price]
    faces = (Face.FRONT, Face.LEFT, Face.REAR) if kind.is_vehicle else (None,)
    armour = " / ".join(percent(row_odds(kind.armour[face])) for face in faces)
    facts = _("Move {move:g}. Armour holds {armour}.").format(move=kind.move, armour=armour)
    lines = [*paragraph(", ".join(sold), width, "dim"), *paragraph(facts, width)]
    for weapon in (rules.weapons[weapon] for weapon in kind.weapons):
        if weapon.kind is not Kind.MELEE:
            words = _("{weapon}, range {range}").format(
                weapon=named(weapon.name), range=weapon.range
            )
            lines += paragraph(words, width, hang=2)
    return lines
