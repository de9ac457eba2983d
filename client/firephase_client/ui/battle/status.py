"""The top line: whose turn and phase it is, the score, the clock and who is watching."""

from collections.abc import Sequence
from typing import assert_never

from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.rules.events import Phase
from firephase.rules.units import Side
from firephase.words.names import named, phase_words, side_name
from firephase_client.keys import Action
from firephase_client.ui.cards.objectives import standing
from firephase_client.ui.remembered import remembered
from firephase_client.ui.text import Line, Span, fit, width_of


@remembered
def status_line(battle: Battle, sides: Sequence[Side], notes: Sequence[str], width: int) -> Line:
    """`notes` go at the right. The objectives and the title take what room is left."""
    turn = _("Turn {turn}/{turns}").format(turn=battle.turn, turns=battle.scenario.turns)
    line = [Span(f" {turn} ", "bar"), _phase(battle, sides)]
    if battle.scenario.objectives:
        first = sides[0] if len(sides) == 1 else battle.scenario.first
        score = f"{battle.points(first)}:{battle.points(first.enemy)}"
        line += [
            Span(f" {side_name(first)} ", f"bar {first}-text", Action.MISSION),
            Span(score, "bar title", Action.MISSION),
            Span(f" {side_name(first.enemy)} ", f"bar {first.enemy}-text", Action.MISSION),
        ]
    right = [Span(f" {note} ", "bar") for note in notes]
    extras = [
        Span(f" {standing(battle, n)} ", "bar warn", Action.MISSION)
        for n in range(len(battle.scenario.objectives))
    ]
    extras.append(Span(f" {named(battle.scenario.name)} ", "bar dim", Action.MISSION))
    for extra in extras:
        if width_of([*line, extra, *right]) <= width:
            line.append(extra)
    return fit(line, max(width_of(line[:2]), width - width_of(right)), "bar") + right


def revision_words(battle: Battle) -> str:
    """Which revision of the rules judges the battle."""
    return _("Played by revision {n} of the rules.").format(n=battle.revision)


def clock_face(seconds: float) -> str:
    """Minutes and seconds."""
    minutes, rest = divmod(max(0, min(round(seconds), 10**6)), 60)
    return f"{minutes}:{rest:02}"


def _phase(battle: Battle, sides: Sequence[Side]) -> Span:
    if battle.result:
        return Span(" " + _("BATTLE OVER") + " ", "chosen")
    match battle.phase:
        case Phase.MOVE:
            words = _("{side} moves")
        case Phase.FIRE:
            words = _("{side} fires")
        case Phase.ARMY | Phase.DEPLOY:
            words = phase_words(battle.side, battle.phase)
        case _:
            assert_never(battle.phase)
    phase = words.format(side=side_name(battle.side).upper())
    yours = " " + _("(you)") if list(sides) == [battle.side] else ""
    ours = battle.side in sides or not sides
    return Span(f" {phase}{yours} ", f"tag {battle.side}" if ours else f"{battle.side}-done")
