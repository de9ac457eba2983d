"""A type of unit as a buyer sees it: its job, limit, move, armour and weapons."""

from firephase.locales import N_, _
from firephase.rules.combat.odds import row_odds
from firephase.rules.model.ruleset import Kind, Ruleset, Trait, UnitType, Weapon
from firephase.words.armies import limit_words
from firephase.words.names import named, percent, short_face_name
from firephase_client.ui.text import Line, Span, paragraph, rule

_TRAITS = {
    Trait.COMMANDER: N_("Friends within {command} cells of him aim better."),
    Trait.SNIPER: N_("He aims better than others."),
    Trait.MEDIC: N_("He can heal a neighbour in place of firing."),
    Trait.CREW: N_("He can take over any empty vehicle."),
    Trait.CRUSHER: N_("It can drive over cars."),
    Trait.CRUSHABLE: N_("A heavy tank can drive over it."),
    Trait.GUN: N_("A gun: slow, and open from the sides and rear."),
}


def type_card(rules: Ruleset, kind: UnitType, width: int) -> list[Line]:
    """Describes the type. Each chance is that of one roll on a row of the tables."""
    facts = [_("move {n}").format(n=f"{kind.move:g}")]
    facts += [_("wrecked by {n} damage").format(n=kind.hits)] if kind.is_vehicle else []
    facts += [_("seats: {n}").format(n=kind.seats)] if kind.seats else []
    saves = (
        (f"{short_face_name(face)} " if face else "") + percent(row_odds(row))
        for face, row in kind.armour.items()
    )
    lines = paragraph(named(kind.name), width, "title")
    lines += paragraph(named(kind.job), width, "good") if kind.job else []
    lines += paragraph(limit, width, "warn") if (limit := limit_words(kind)) else []
    lines += paragraph(", ".join(facts), width)
    lines += paragraph(_("armour holds: {chances}").format(chances=", ".join(saves)), width, hang=2)
    for trait in (trait for trait in Trait if trait in kind.traits):
        lines += paragraph(_(_TRAITS[trait]).format(command=rules.command), width)
    weapons = [rules.weapons[name] for name in kind.weapons]
    if ranged := [weapon for weapon in weapons if weapon.kind is not Kind.MELEE]:
        lines.append(rule(width, _("A hit does harm")))
    return lines + [line for weapon in ranged for line in _weapon(weapon, width)]


def _weapon(weapon: Weapon, width: int) -> list[Line]:
    name = named(weapon.name) + (f" ×{weapon.ammo}" if weapon.ammo else "")
    facts = [_("range {n}").format(n=weapon.range)]
    for row, words in (
        (weapon.infantry, _("men {chance}")),
        (weapon.vehicle, _("vehicles {chance}")),
    ):
        facts += [words.format(chance=percent(row_odds(row)))] if row else []
    detail = paragraph(", ".join(facts), width - 2, "dim")
    return [*paragraph(name, width), *([Span("  "), *line] for line in detail)]
