"""Before a shot: the exact odds as bars, and the accuracy needed with its reason."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from rich.cells import cell_len

from firephase.locales import _
from firephase.rules.combat.odds import effect_odds, odds
from firephase.rules.combat.rolls import Effect
from firephase.rules.combat.targeting import Plan, PlannedShot, faces_of, plan_shot
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.units import STATES
from firephase.words.names import (
    accuracy_name,
    face_name,
    percent,
    short_face_name,
    state_name,
    thanks_to,
)
from firephase.words.objectives import bounty_words
from firephase_client.keys import Action
from firephase_client.ui.cards.units import chip, headline
from firephase_client.ui.text import Line, Span, bar, pad, paragraph, width_of


def harm_chance(shot: PlannedShot) -> Fraction:
    """The chance that the shot does anything at all."""
    chances = effect_odds(shot.tables)
    return Fraction(1) - chances.get(Effect.NOTHING, 0) - chances.get(Effect.DODGED, 0)


def forecast(battle: Battle, plan: Plan, width: int) -> list[Line]:
    """The odds against the attack's main target, and a line for each other one."""
    if not plan.shots:
        return paragraph(_("It would catch nobody."), width, "dim")
    main = plan.aimed_shot or plan.shots[0]
    lines = headline(battle, main.target, width, "text")
    away = _("distance {n}").format(n=distance(plan.attacker.at, plan.aim))
    facts = [accuracy_name(main.accuracy), *_skilled_dodge(main), away]
    facts += bounty_words(battle, main.target)
    lines += paragraph("; ".join(facts), width, "dim")
    faces = faces_of(main.target, plan.attacker) if main is plan.aimed_shot else []
    if len(faces) > 1:
        shots = [plan_shot(battle, plan.attacker, plan.weapon, main.target, face) for face in faces]
        lines += side_by_side(shots, main, width)
    else:
        lines += bars(main, width)
    for shot in plan.shots:
        if shot.target.side is plan.attacker.side:
            words, ink = _("FRIEND: harm {chance}"), "alert"
        elif shot is not main:
            words, ink = _("too: harm {chance}"), "text"
        else:
            continue
        said = Span(words.format(chance=percent(harm_chance(shot))), ink)
        lines.append([*chip(battle, shot.target, " "), said])
    return lines


def _skilled_dodge(shot: PlannedShot) -> list[str]:
    skills = [skill for skill in shot.target.skills if skill.dodge]
    if not (skills and shot.tables.dodge and shot.tables.damage is None):
        return []
    return [thanks_to(_("dodges on {needs}+").format(needs=shot.tables.dodge), skills)]


def bars(shot: PlannedShot, width: int) -> list[Line]:
    """A bar for each state that the shot can leave its target in."""
    chances = odds(shot)
    labels = _labels(shot, [chances], width - 9)
    face = [[Span(_("face: {face}").format(face=face_name(shot.face)), "dim")]] if shot.face else []
    return face + [
        [Span(label), *_chance(shot, state, chances[state], width - cell_len(label))]
        for state, label in labels.items()
    ]


def summary(shot: PlannedShot, width: int) -> list[Line]:
    """The same odds as a sentence, where bars have no room."""
    chances = odds(shot)
    labels = _labels(shot, [chances], width)
    harms = [state for state in labels if state != shot.target.state]
    told = ", ".join(f"{labels[state].strip()} {percent(chances[state])}" for state in harms)
    return paragraph(told, width, "dim")


def side_by_side(shots: Sequence[PlannedShot], chosen: PlannedShot, width: int) -> list[Line]:
    """Each face that can be seen, so that the off-sector gamble can be weighed."""
    columns = [odds(shot) for shot in shots]
    labels = _labels(chosen, columns, width - 5 * len(shots))
    indent = cell_len(next(iter(labels.values())))
    column = (width - indent) // len(shots)
    faces: Line = []
    needs: Line = []
    for shot in shots:
        name = short_face_name(shot.face) if shot.face else ""
        mark, ink = ("▸", "chosen") if shot.face is chosen.face else (" ", "text")
        faces.append(Span((mark + name).ljust(column), ink, Action.FACE))
        least = f"{shot.accuracy.needs:3}+" if shot.accuracy.needs else " " + _("always")
        needs.append(Span(least.ljust(column)))
    end = indent + column * len(shots)  # A heading wider than its column takes the labels' room.
    faces.insert(0, Span(" " * (end - width_of(faces))))
    needs.insert(0, Span(pad(_("hits on"), end - width_of(needs)), "dim"))
    lines = [faces, needs]
    for state, label in labels.items():
        chances = (_chance(chosen, state, odd.get(state, 0), column) for odd in columns)
        lines.append([Span(label), *chain(*chances)])
    return lines


def _labels(shot: PlannedShot, columns: Sequence[dict[str, Fraction]], room: int) -> dict[str, str]:
    """Worst first, all of one width."""

    def label(state: str) -> str:
        if state == shot.target.state:
            return _("unharmed")
        kills_crew = "+" in state and shot.target.crewed
        return _("crew killed") if kills_crew else state_name(state.partition("+")[0])

    ends = (state for state in reversed(STATES) if any(state in odd for odd in columns))
    labels: dict[str, str] = {state: label(state) for state in ends}
    width = min(room, max(map(cell_len, labels.values())) + 1)
    return {state: pad(text, width) for state, text in labels.items()}


def _chance(shot: PlannedShot, state: str, chance: Fraction | int, width: int) -> Line:
    harm = "bad" if state in ("dead", "destroyed") else "warn"
    ink = "faint" if state == shot.target.state else harm
    return [Span(f"{percent(chance):>4} "), bar(float(chance) * (width > 5), width - 5, ink)]
