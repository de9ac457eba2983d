"""What is said of a puzzle: its theme, a hint, why its answer works, and what a miss lacks."""
# ruff: noqa: E501

from fractions import Fraction

from firephase.locales import N_, _
from firephase.puzzles import Puzzle
from firephase.puzzles.comparing import Attempt, Blow, shortfall
from firephase.puzzles.ideas import Idea, Theme
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.refusals import Refusal
from firephase.words.names import accuracy_name, face_name, named, percent, unit_name
from firephase.words.refusals import explain

# Each theme's name, its hint, and the reason for an answer.
_WORDS = {
    Theme.RANGE: (
        N_("Close the range"),
        N_("At close range a shot needs no roll to hit."),
        N_("From {cell} the {unit} is at close range, and needs no roll to hit"),
    ),
    Theme.GAP: (
        N_("Find the gap"),
        N_("A line of fire needs only a sliver of the target."),
        N_("From {cell} the {unit} has one of the few lines of fire to the target"),
    ),
    Theme.MELEE: (
        N_("Hand to hand"),
        N_("A blow needs no roll to hit, and no line of fire."),
        N_("On {cell} the {unit} can strike, and a blow needs no roll to hit"),
    ),
    Theme.ARMOUR: (
        N_("Reach thin armour"),
        N_("A vehicle is thick in front, and thinner at the sides and the rear."),
        N_("From {cell} the {unit} gets past the thick armour and hits the {aim}"),
    ),
    Theme.STALK: (
        N_("Stalk the vehicle"),
        N_("An anti-tank grenade needs no roll to hit, but its throw is short."),
        N_("From {cell} the {unit} is near enough for an anti-tank grenade, with no roll to hit"),
    ),
    Theme.ARC: (
        N_("Turn the hull"),
        N_("A weapon in the hull fires only ahead, so the facing counts."),
        N_("On {cell} the {unit} faces the target, so the weapon in its hull can fire"),
    ),
    Theme.COVER: (
        N_("Flank the cover"),
        N_("A wall covers a man only from the side that it is on."),
        N_("From {cell} the {unit} fires from a side on which the target has no cover"),
    ),
    Theme.FLAME: (
        N_("Bring up the flame"),
        N_("A flame needs no roll to hit, and burns friends too."),
        N_("From {cell} the {unit} reaches the target with flame, which needs no roll to hit"),
    ),
    Theme.GRENADE: (
        N_("Throw over a screen"),
        N_("A soldier stops bullets, but not a grenade."),
        N_("From {cell} the {unit} throws a grenade over the {screen}, who would stop a bullet"),
    ),
    Theme.BLAST: (
        N_("Use the blast"),
        N_("A grenade need not land on the target: its blast reaches the next cell."),
        N_("From {cell} the {unit} cannot see the target, but catches him with a grenade on {aim}"),
    ),
    Theme.COMMANDER: (
        N_("Bring the commander"),
        N_("Soldiers near a commander aim better."),
        N_("On {cell} the {unit} is near enough for the {other} to aim better"),
    ),
    Theme.LINE: (
        N_("Clear your own line"),
        N_("Your own units block your lines of fire too."),
        N_("On {cell} the {unit} is out of the way, so the {other} can fire too"),
    ),
    Theme.ORDER: (
        N_("The order of shots"),
        N_("One shot can open the way for the next, or spoil it."),
        N_(
            "From {cell} the {unit} first attacks the {screen}, who keeps the {other} from the target"
        ),
    ),
    Theme.BURST: (
        N_("Spread a burst"),
        N_("A machine gun's burst can take a second man at no cost."),
        N_(
            "From {cell} the {unit} spreads the burst to the {screen}, who keeps the {other} from the target"
        ),
    ),
}


def theme_name(theme: Theme | None) -> str:
    return _(_WORDS[theme][0]) if theme else _("Missed kills")


def theme_hint(theme: Theme | None) -> str:
    return _(_WORDS[theme][1]) if theme else _("This chance came in one of your own battles.")


def why_it_works(puzzle: Puzzle, after: Battle) -> str:
    """Returns one sentence on the answer. It names units by where they are `after` its moves."""
    if not (idea := puzzle.idea):
        return _("These moves and shots give the best chance: {best}.").format(
            best=percent(puzzle.chance)
        )
    names = {unit.id: unit_name(unit) for unit in after.units.values()}
    reason = _reason(idea).format(
        unit=named(after.units[idea.unit].type.name),
        cell=idea.cell,
        other=names.get(idea.other),
        screen=names.get(idea.screen),
        aim=face_name(Face(idea.aim)) if idea.theme is Theme.ARMOUR else idea.aim,
    )
    return f"{reason}: {percent(puzzle.chance)}."


def verdict(yours: Fraction, best: Fraction) -> str:
    """Compares two chances, in finer figures if they differ and would round alike."""
    figures = percent(yours), percent(best)
    if yours != best and figures[0] == figures[1]:
        figures = f"{float(yours):.2%}", f"{float(best):.2%}"
    return _("Yours {yours}, the best {best}.").format(yours=figures[0], best=figures[1])


def difference(yours: Attempt, best: Attempt, target: str) -> str:
    """Says which attack makes the best moves better than the player's, if one does."""
    if not (found := shortfall(yours, best, target)):
        return ""
    better, own = found
    if isinstance(own, Refusal):
        instead = explain(own, yours.firing)
    else:
        instead = f"{_blow(own)}." if own else _("No attack reaches the target.")
    unit = better.plan.attacker
    words = _("{unit} makes the difference. Best, on {cell}: {best}. Yours, on {own}: {yours}")
    name, own_cell = named(unit.type.name), yours.firing.units[unit.id].at
    return words.format(unit=name, cell=unit.at, best=_blow(better), own=own_cell, yours=instead)


def _blow(blow: Blow) -> str:
    plan, shot = blow
    facts = [named(plan.weapon.name), accuracy_name(shot.accuracy)]
    if shot is not plan.aimed_shot and plan.weapon.covers_area:
        facts[1] = _("aimed at {cell}").format(cell=plan.aim)
    if shot.face:
        facts.append(_("face: {face}").format(face=face_name(shot.face)))
    return ", ".join(facts)


def _reason(idea: Idea) -> str:
    if idea.out_of_range:
        return _(
            "From {cell} the {unit} cannot throw as far as the target, but a blast on {aim} reaches"
        )
    if idea.theme is Theme.ORDER and not idea.screen:
        return _(
            "On {cell} the {unit} attacks first, since the attack of the {other} will catch him too"
        )
    return _(_WORDS[idea.theme][2])
