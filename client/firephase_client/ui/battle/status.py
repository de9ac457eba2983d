"""The top line: whom the battle waits for, the score, the clock and who is watching."""

from collections.abc import Sequence

from firephase.locales import _
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Side
from firephase.rules.victory import strength
from firephase.signs import OBJECTIVE
from firephase.words.names import named, phase_words, side_name
from firephase.words.objectives import near_breaking, standings
from firephase_client.keys import Action
from firephase_client.play.war import battle_number
from firephase_client.ui.line_view import remembered
from firephase_client.ui.text import Line, Span, fit, width_of


@remembered
def status_line(
    battle: Battle, sides: Sequence[Side], awaited: Span, notes: Sequence[str], width: int
) -> Line:
    """Draws the top line, with `notes` at the right. Objectives and title take what is left."""
    turn = _("Turn {turn}/{turns}").format(turn=battle.turn, turns=battle.scenario.turns)
    line = [Span(f" {turn} ", "bar"), awaited]
    if war := battle.war:
        number = _("Battle {n}/{of}").format(n=battle_number(battle), of=war.campaign.battles)
        when = f" {number} " if battle.preparing else f" {number} {turn} "
        line[0] = Span(when, "bar", Action.WAR_MAP)
    right = [Span(f" {note} ", "bar") for note in notes]
    first = sides[0] if len(sides) == 1 else battle.scenario.first
    if battle.scenario.objectives and not (war and battle.preparing):
        score = f"{battle.points(first)}:{battle.points(first.enemy)}"
        told = [
            Span(f" {side_name(first)} ", f"bar {first}-text", Action.MISSION),
            Span(score, "bar title", Action.MISSION),
            Span(f" {side_name(first.enemy)} ", f"bar {first.enemy}-text", Action.MISSION),
        ]
        crowded = war and width_of([*line, *told, *right]) > width
        line += [told[1]._replace(text=f" {score} ")] if crowded else told
    extras = [
        Span(f" {OBJECTIVE} {told} ", "bar warn", Action.MISSION)
        for told in standings(battle)
        if not (war and battle.preparing)
    ]
    extras[:0] = _strengths(battle, first, width - width_of([*line, *right]))
    if battle.scenario.house_rules:
        extras.append(Span(" " + _("house rules") + " ", "bar dim", Action.MISSION))
    title = war.campaign.name if war and battle.phase is Phase.SECTOR else battle.scenario.name
    extras.append(Span(f" {named(title)} ", "bar dim", Action.MISSION))
    for extra in extras:
        if width_of([*line, extra, *right]) <= width:
            line.append(extra)
    return fit(line, max(width_of(line[:2]), width - width_of(right)), "bar") + right


def _strengths(battle: Battle, first: Side, room: int) -> list[Span]:
    """Gives both sides' strength once either has lost any. The label goes if room is short."""
    if not battle.scenario.breaks_below or battle.preparing:
        return []
    shares = [strength(battle, side).per_cent for side in (first, first.enemy)]
    figures = "{}%:{}% ".format(*shares)
    labelled = " " + _("strength") + " " + figures
    ink = "bar title bad" if any(near_breaking(battle, side) for side in Side) else "bar"
    told = Span(labelled if len(labelled) <= room else figures, ink, Action.MISSION)
    return [told] if min(shares) < 100 else []


def clock_face(seconds: float) -> str:
    """Writes the time as minutes and seconds."""
    minutes, rest = divmod(max(0, min(round(seconds), 10**6)), 60)
    return f"{minutes}:{rest:02}"


def to_act_tag(battle: Battle, sides: Sequence[Side]) -> Span:
    """Names the side that is awaited. In a choice, it may be the one that is not on turn."""
    if not (side := battle.to_act):
        return Span(" " + (_("WAR OVER") if battle.war else _("BATTLE OVER")) + " ", "chosen")
    side = next((own for own in sides if battle.waits_for(own)), side)
    name = side_name(side)
    words = (
        _("{side} chooses").format(side=name) if battle.choice else phase_words(side, battle.phase)
    )
    yours = " " + _("(you)") if list(sides) == [side] else ""
    ink = f"tag {side}" if side in sides or not sides else f"{side}-done"
    return Span(f" {words.replace(name, name.upper())}{yours} ", ink)
