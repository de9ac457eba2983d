"""The log: each event as a line, with every die and what it meant."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple, assert_never

from firephase.locales import N_, _, ngettext
from firephase.rules.fold import apply
from firephase.rules.model import events as e
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side, Unit
from firephase.words.armies import army_words
from firephase.words.council import council_words, war_outcome
from firephase.words.names import (
    accuracy_cause,
    cell_meaning,
    face_name,
    facing_name,
    named,
    objective_name,
    phase_words,
    side_name,
    state_name,
    thanks_to,
    unit_name,
)
from firephase.words.objectives import breaking_news, stakes_news
from firephase.words.terms import standing_order

Namer = Callable[[Unit], str]


class Tone(Enum):
    """What sort of line it is, for a screen to colour."""

    PLAIN = auto()
    HEADING = auto()
    DICE = auto()
    HARM = auto()
    CHAT = auto()


class LogLine(NamedTuple):
    """One line of a battle's log, and the side that it is about."""

    text: str
    tone: Tone = Tone.PLAIN
    side: Side | None = None


_ENDINGS = {
    e.Ending.WIPED_OUT: N_("{winner} wins: {loser} has nobody left who can fight."),
    e.Ending.POINTS: N_("{winner} wins on points, {high} to {low}."),
    e.Ending.BROKE: N_("{winner} wins: {loser} has lost too much, and breaks."),
    e.Ending.LOSSES: N_("{winner} wins: level on points, with fewer losses."),
    e.Ending.RESIGNED: N_("{winner} wins: {loser} resigned."),
    e.Ending.ABANDONED: N_("{winner} wins: {loser} left the battle."),
    e.Ending.ILLEGAL_ARMY: N_("{winner} wins: {loser} sealed an army that is not allowed."),
    e.Ending.WITHDREW: N_("{winner} wins: {loser} withdrew."),
    e.Ending.SECTORS: N_("{winner} wins: the last battle is drawn, and it holds more sectors."),
}
_STEPS = {
    e.Step.ACCURACY: N_("accuracy"),
    e.Step.DAMAGE: N_("damage roll"),
    e.Step.ARMOUR: N_("armour"),
    e.Step.DODGE: N_("dodge"),
}
_DRAWS = {
    e.Ending.WIPED_OUT: N_("A draw: nobody is left who can fight."),
    e.Ending.AGREED: N_("A draw, by agreement."),
}


def narrate(
    battle: Battle, events: Iterable[e.Event], name: Namer = unit_name
) -> Iterator[LogLine]:
    """Yields the lines that tell the events. `battle` is the state before them."""
    for event in events:
        yield from _lines(battle, event, name)
        battle = apply(battle, event)


def phase_heading(turn: int, side: Side, phase: e.Phase) -> LogLine:
    """Returns the line that opens a phase. Those before turn 1 have no number."""
    moving = phase is e.Phase.MOVE
    words = _("Turn {turn}: {side} moves") if moving else _("Turn {turn}: {side} fires")
    told = words.format(turn=turn, side=side_name(side)) if turn else phase_words(side, phase)
    return LogLine(told, Tone.HEADING, side)


def outcome(battle: Battle, ended: e.Ended | e.SectorDecided) -> str:
    """Says who won and why, as a sentence."""
    return verdict(ended.winner, ended.ending, {side: battle.points(side) for side in Side})


def verdict(winner: Side | None, ending: e.Ending, points: Mapping[Side, int]) -> str:
    """Says the same as `outcome`, of a battle that is no longer at hand."""
    if winner is None:
        return _(_DRAWS.get(ending, N_("A draw: level on points and on losses.")))
    sides = {"winner": side_name(winner), "loser": side_name(winner.enemy)}
    return _(_ENDINGS[ending]).format(**sides, high=points[winner], low=points[winner.enemy])


def dice_text(dice: Iterable[int]) -> str:
    return "".join(f"[{die}]" for die in dice)


def step_name(step: e.Step) -> str:
    return _(_STEPS[step])


def roll_meaning(roll: e.Roll, target: Unit) -> str:
    """Says what came of a roll, in a word or two."""
    match roll.step:
        case e.Step.ACCURACY:
            return _("hit") if roll.passed else _("miss")
        case e.Step.DAMAGE:
            return cell_meaning(roll.cell or "-", vehicle=target.is_vehicle)
        case e.Step.ARMOUR:
            return _("holds") if roll.passed else _("fails")
        case e.Step.DODGE:
            dodges = thanks_to(_("dodges"), (skill for skill in target.skills if skill.dodge))
            return dodges if roll.passed else _("too slow")


def roll_parts(roll: e.Roll, target: Unit) -> tuple[str, str, str, str]:
    """Returns a roll's step, its dice, what it was read against and what came of it."""
    read = _("needs {needs}+").format(needs=roll.needs) if roll.needs else f"= {sum(roll.dice)}"
    return step_name(roll.step), dice_text(roll.dice), read, roll_meaning(roll, target)


def roll_words(roll: e.Roll, target: Unit) -> str:
    return "{} {} {}: {}".format(*roll_parts(roll, target))


def _lines(battle: Battle, event: e.Event, name: Namer) -> Iterator[LogLine]:
    units = battle.units

    def about(unit: str, words: str, tone: Tone = Tone.PLAIN, **more: object) -> LogLine:
        return LogLine(words.format(unit=name(units[unit]), **more), tone, units[unit].side)

    def of_side(side: Side, words: str, tone: Tone = Tone.PLAIN, **more: object) -> LogLine:
        return LogLine(words.format(side=side_name(side), **more), tone, side)

    match event:
        case e.Moved(unit):
            into = name(units[event.into]) if event.into else ""
            cell, facing = event.path[-1], facing_name(event.facing)
            yield about(unit, _move_words(battle, event), cell=cell, facing=facing, target=into)
        case e.MoveUndone(unit):
            yield about(unit, _("{unit} takes the move back"))
        case e.VehicleTaken(unit, vehicle):
            yield about(unit, _("{unit} takes over: {target}"), target=name(units[vehicle]))
        case e.RanOver(unit, target, roll):
            words = _("{unit} drives at {target}") if roll else _("{unit} runs over {target}")
            yield about(unit, words, target=name(units[target]))
            if roll:
                yield LogLine("  " + roll_words(roll, units[target]), Tone.DICE)
        case e.StoppedShort(unit):
            yield about(unit, _("{unit} stops short"))
        case e.Attacked(unit, weapon, aim, targets):
            whom = ", ".join(name(units[target]) for target in targets) or str(aim)
            arms = named(battle.rules.weapons[weapon].name)
            if event.overwatch:
                words = _("Overwatch: {unit} fires at {target} ({weapon})")
            else:
                words = _("{unit} attacks {target} ({weapon})")
            yield about(unit, words, target=whom, weapon=arms)
        case e.Shot():
            yield shot_line(event, units[event.target])
        case e.Harmed(unit, state=state):
            yield about(unit, "  {unit}: {state}", Tone.HARM, state=state_name(state))
        case e.ChoiceAsked():
            pass
        case e.SteppedAside(unit, to):
            yield about(unit, _("{unit} dives to {cell}"), cell=to)
        case e.Stayed(unit):
            crew = units[unit].is_vehicle
            yield about(unit, _("{unit}: the crew stays in") if crew else _("{unit} stays put"))
        case e.BailedOut(unit, to=to):
            yield about(unit, _("{unit}: the crew bails out to {cell}"), cell=to)
        case e.TreatmentBegun(unit, patient):
            own = _("{unit} starts to treat himself")
            words = own if patient == unit else _("{unit} starts to treat {target}")
            yield about(unit, words, target=name(units[patient]))
        case e.TreatmentEnded(_medic, patient, healed):
            words = _("{unit} is healed of a wound") if healed else _("{unit}: treatment fails")
            yield about(patient, words)
        case e.PhaseBegun(turn, side, phase):
            if battle.draw_offer and not apply(battle, event).draw_offer:
                yield LogLine(_("The offer of a draw has lapsed"))
            yield phase_heading(turn, side, phase)
            yield from (LogLine(news, Tone.HARM) for news in stakes_news(battle, turn))
            if phase is e.Phase.MOVE and not battle.preparing:
                yield from (LogLine(news, Tone.HARM, side) for news in breaking_news(battle, side))
        case e.Arrived(unit, at):
            arrival = battle.awaited[unit].but(at=at)
            words = _("Reinforcement: {unit}").format(unit=name(arrival))
            yield LogLine(words, Tone.HARM, arrival.side)
        case e.Scored(side, index, n):
            words = ngettext(
                "{side} scores {n} point: {what}", "{side} scores {n} points: {what}", n
            )
            what = objective_name(battle.scenario.objectives[index])
            yield of_side(side, words, Tone.HARM, n=n, what=what)
        case e.StandingOrderGiven(side, bail_out):
            yield of_side(side, "{side}: {order}", order=standing_order(bail_out))
        case e.DrawOffered(side):
            yield of_side(side, _("{side} offers a draw"), Tone.HARM)
        case e.Ended(winner, ending) if battle.war:
            if battle.preparing and ending is not e.Ending.SECTORS:  # No battle's end says why.
                yield LogLine(outcome(battle, event), Tone.HEADING, winner)
            yield LogLine(war_outcome(winner), Tone.HEADING, winner)
        case e.Ended(winner) | e.SectorDecided(winner):
            yield LogLine(outcome(battle, event), Tone.HEADING, winner)
        case e.SectorPicked() | e.Enlisted() | e.Promoted() | e.Renamed() | e.Mustered():
            if told := council_words(battle, event):
                yield LogLine(told[0], side=told[1])
        case e.ArmySealed(side):
            yield of_side(side, _("{side} has sealed its army"))
        case e.ArmyChosen(side, army):
            yield of_side(side, _("{side} brings: {army}"), army=army_words(battle.rules, army))
        case e.Deployed(side):
            yield of_side(side, _("{side} has placed its army"))
        case _:
            assert_never(event)


def _move_words(battle: Battle, event: e.Moved) -> str:
    if event.into:
        return _("{unit} climbs into {target}")
    if event.ran:
        return _("{unit} runs from melee to {cell}")
    if not battle.units[event.unit].is_vehicle:
        return _("{unit} moves to {cell}")
    if len(event.path) == 1:
        return _("{unit} turns to face {facing}")
    return _("{unit} drives to {cell}, facing {facing}")


def shot_line(shot: e.Shot, target: Unit) -> LogLine:
    """Returns a shot's dice, after the reason for its accuracy unless that is the usual one."""
    where = f"{target.at} {face_name(shot.face)}" if shot.face else str(target.at)
    accuracy, rolls = shot.accuracy, "; ".join(roll_words(roll, target) for roll in shot.rolls)
    if accuracy.reason is not e.Reason.STANDARD or accuracy.cover or accuracy.skill:
        where += f" ({accuracy_cause(accuracy)})"
    return LogLine(f"  {where}: {rolls}", Tone.DICE)
