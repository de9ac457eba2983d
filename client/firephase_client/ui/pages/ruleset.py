"""What a ruleset adds to the built-in one, and what it changes."""

from firephase.files.differences import differences
from firephase.files.rulesets import load_ruleset
from firephase.locales import _
from firephase.rules.grid import Cell
from firephase.rules.ruleset import Ruleset
from firephase.rules.units import Side, muster
from firephase.words.names import named
from firephase.words.terms import edited_tables
from firephase_client.glyphs import unit_letter
from firephase_client.ui.text import Line, Span, indented, paragraph


def ruleset_lines(rules: Ruleset, width: int) -> list[Line]:
    """Each new type with its letter, move and weapons, and then any other change."""
    new = [kind for kind in rules.types.values() if kind.id not in load_ruleset().types]
    lines = [*paragraph(named(rules.name), width, "title"), []]
    for kind in new:
        letter = unit_letter(muster(rules, kind.id, kind.id, Side.STEEL, Cell(0, 0)), rules)
        weapons = ", ".join(named(rules.weapons[weapon].name) for weapon in kind.weapons)
        facts = _("Move {move:g}. {weapons}").format(move=kind.move, weapons=weapons)
        lines.append(
            [Span(f"{letter} ", "key"), Span(named(kind.name)), Span(f"  {kind.id}", "dim")]
        )
        lines += indented(paragraph(facts, width - 2, "dim"), 2)
    added = {f"types.{kind.id}" for kind in new}
    if places := [place for place in differences(rules) if place not in added]:
        lines += [[]] * bool(new) + paragraph(edited_tables(places, len(places)), width, "warn")
    elif not new:
        lines += paragraph(_("The same tables as the built-in ones."), width, "dim")
    return lines
