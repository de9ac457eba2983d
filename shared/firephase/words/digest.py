"""The log in words: one line for each attack, outcome first, and its dice under it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.entries import BEGUN, Entry, Ordered, Seated
from firephase.protocol.log import Log
from firephase.rules.fold import apply, fold
from firephase.rules.model import events as e
from firephase.rules.model.battle import PHASES, Battle
from firephase.rules.model.units import Unit
from firephase.words.names import named, player_name, side_name, state_name, unit_name
from firephase.words.narration import LogLine, Tone, narrate, phase_heading
from firephase.words.terms import house_rules_notice

_Attack = e.Attacked | e.RanOver
_Effect = e.Shot | e.Harmed


def digest(entries: Sequence[Entry]) -> Iterator[LogLine]:
    log = Log(entries[0])
    yield opening_line(log)
    for entry in entries[1:]:
        yield from entry_digest(entry, log.battle)
        log.append(entry)


def entry_digest(entry: Entry, before: Battle) -> Iterator[LogLine]:
    """Yields all the lines of one entry, given the battle before it."""
    yield from preamble(entry, before)
    for lines in lines_by_event(before, entry.events):
        yield from lines


def opening_line(log: Log) -> LogLine:
    title = named(log.start.scenario.name)
    battle = plain(log.opened.battle)
    return LogLine(f"{title} ({battle})" if title else battle, Tone.HEADING)


def preamble(entry: Entry, before: Battle) -> Iterator[LogLine]:
    """Yields what an entry says apart from its events."""
    match entry.body:
        case Seated(side, name):
            words = _("{side}: {name} takes the seat")
            yield LogLine(words.format(name=player_name(name), side=side_name(side)), side=side)
            if entry.n == BEGUN:
                if rules := before.scenario.house_rules:
                    yield LogLine(house_rules_notice(rules))
                yield phase_heading(before.turn, before.side, before.phase)
        case Ordered(side, by_clock=True) if before.choice or PHASES[before.phase].closes_turn:
            words = _("{side} runs out of time")
            yield LogLine(words.format(side=side_name(side)), Tone.HARM, side)


def lines_by_event(battle: Battle, events: Sequence[e.Event]) -> list[list[LogLine]]:
    """Returns what to tell as each event is shown. An attack is told with its last effect."""
    told: list[list[LogLine]] = [[] for _event in events]
    due = -1  # no line may come before that of the attack which led to it
    for index, event in enumerate(events):
        if isinstance(event, _Attack):
            effects = _effects(events, index)
            due = max(effects, default=index)
            told[due] += _attack_lines(battle, event, [events[n] for n in effects])
        elif index > due or not isinstance(event, _Effect):
            told[max(index, due)] += narrate(battle, [event])
        battle = apply(battle, event)
    return told


def by_state(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """Returns the units under the names of their states, the worst first."""
    groups: dict[str, list[Unit]] = {}
    for unit in sorted(units, key=lambda u: (not u.lost, u.active, not u.is_vehicle, -u.damage)):
        groups.setdefault(state_name(unit.state), []).append(unit)
    return groups


def _effects(events: Sequence[e.Event], attack: int) -> list[int]:
    """Returns the places of the shots and the harm that follow an attack, up to the next one."""
    own = takewhile(lambda n: not isinstance(events[n], _Attack), range(attack + 1, len(events)))
    return [n for n in own if isinstance(events[n], _Effect)]


def _attack_lines(before: Battle, attack: _Attack, effects: Sequence[e.Event]) -> list[LogLine]:
    """Returns the outcome of an attack, and under it the dice."""
    after, attacker = fold(before, effects), before.units[attack.unit]
    harmed = {one.unit: after.units[one.unit] for one in effects if isinstance(one, e.Harmed)}
    groups = by_state(harmed.values()) or _unharmed(before, attack, effects)
    what = "; ".join(
        f"{word}: {', '.join(map(unit_name, units))}" for word, units in groups.items()
    )
    if isinstance(attack, e.Attacked):
        what = what or _("caught nobody: {cell}").format(cell=attack.aim)
        means = named(before.rules.weapons[attack.weapon].name)
        usual = attack.weapon == next(iter(attacker.type.weapons))
        if attack.overwatch:
            means, usual = _("overwatch"), False
    else:
        means, usual = _("overrun"), False
    text = f"{what[:1].upper()}{what[1:]} ← {unit_name(attacker)}"
    dice = (line for line in narrate(before, [attack, *effects]) if line.tone is Tone.DICE)
    tone = Tone.HARM if harmed else Tone.PLAIN
    if usual:
        return [LogLine(text, tone, attacker.side), LogLine(f"  {means}", Tone.DICE), *dice]
    return [LogLine(f"{text} ({means})", tone, attacker.side), *dice]


def _unharmed(battle: Battle, attack: _Attack, effects: Sequence[e.Event]) -> dict[str, list[Unit]]:
    """Returns the targets, under the roll that saved each."""
    if isinstance(attack, e.RanOver):
        return {_("dodged"): [battle.units[attack.target]]}
    groups: dict[str, list[Unit]] = {}
    for shot in effects:
        if isinstance(shot, e.Shot):
            groups.setdefault(saved_by(shot.rolls), []).append(battle.units[shot.target])
    return groups


def saved_by(rolls: Sequence[e.Roll]) -> str:
    """Says in a word or two why these rolls did no harm."""
    return {
        e.Step.ACCURACY: _("missed"),
        e.Step.DAMAGE: _("no effect"),
        e.Step.ARMOUR: _("armour held"),
        e.Step.DODGE: _("dodged"),
    }[rolls[-1].step if rolls else e.Step.DAMAGE]
