"""The log as a screen tells it: one line for each attack, outcome first, and its dice under it."""

from collections.abc import Iterable, Iterator, Sequence

from firephase.locales import _
from firephase.protocol.entries import Entry
from firephase.protocol.log import Log
from firephase.rules import events as e
from firephase.rules.battle import Battle
from firephase.rules.fold import apply
from firephase.rules.units import Unit
from firephase.words.chronicle import opening_line, preamble
from firephase.words.names import named, side_name, state_name, unit_name
from firephase.words.narration import Line, Tone, narrate, outcome

_Attack = e.Attacked | e.RanOver
_Effect = e.Shot | e.Harmed


def digest(entries: Sequence[Entry]) -> Iterator[Line]:
    """The lines of a whole log."""
    log = Log(entries[0])
    yield opening_line(log)
    for entry in entries[1:]:
        yield from entry_digest(entry, log.battle)
        log.append(entry)


def entry_digest(entry: Entry, before: Battle) -> Iterator[Line]:
    """All the lines of one entry, given the battle before it."""
    yield from preamble(entry, before)
    for lines in lines_by_event(before, entry.events):
        yield from lines


def lines_by_event(battle: Battle, events: Sequence[e.Event]) -> list[list[Line]]:
    """What to tell as each event is shown. An attack is told with its last effect."""
    told: list[list[Line]] = [[] for _event in events]
    due = -1  # no line may come before that of the attack which led to it
    for index, event in enumerate(events):
        if isinstance(event, _Attack):
            effects = _effects(events, index)
            due = max(effects, default=index)
            told[due] += _attack_lines(battle, event, [events[n] for n in effects])
        elif isinstance(event, e.Ended):
            told[index].append(Line(verdict(battle, event), Tone.HEADING, event.winner))
        elif index > due or not isinstance(event, _Effect):
            told[max(index, due)] += narrate(battle, [event])
        battle = apply(battle, event)
    return told


def verdict(battle: Battle, ended: e.Ended) -> str:
    """Who won and why. It names the loser, since "the enemy" is true for only one reader."""
    words = {
        e.Ending.WIPED_OUT: _("{winner} wins: {loser} has nobody left who can fight."),
        e.Ending.RESIGNED: _("{winner} wins: {loser} resigned."),
        e.Ending.ABANDONED: _("{winner} wins: {loser} left the battle."),
        e.Ending.ILLEGAL_ARMY: _("{winner} wins: {loser} sealed an army that is not allowed."),
    }.get(ended.ending)
    if not (words and ended.winner):
        return outcome(battle, ended)
    return words.format(winner=side_name(ended.winner), loser=side_name(ended.winner.enemy))


def by_state(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """The units under the names of their states, the worst first."""
    groups: dict[str, list[Unit]] = {}
    for unit in sorted(units, key=lambda u: (not u.lost, u.active, not u.is_vehicle, -u.damage)):
        groups.setdefault(state_name(unit.state), []).append(unit)
    return groups


def _effects(events: Sequence[e.Event], attack: int) -> list[int]:
    """The places of the shots and the harm that follow an attack, up to the next one."""
    found = []
    for index in range(attack + 1, len(events)):
        if isinstance(events[index], _Attack):
            break
        if isinstance(events[index], _Effect):
            found.append(index)
    return found


def _attack_lines(before: Battle, attack: _Attack, effects: Sequence[e.Event]) -> list[Line]:
    after, attacker = before, before.units[attack.unit]
    for effect in effects:
        after = apply(after, effect)
    harmed = {
        effect.unit: after.units[effect.unit] for effect in effects if isinstance(effect, e.Harmed)
    }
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
        return [Line(text, tone, attacker.side), Line(f"  {means}", Tone.DICE), *dice]
    return [Line(f"{text} ({means})", tone, attacker.side), *dice]


def _unharmed(battle: Battle, attack: _Attack, effects: Sequence[e.Event]) -> dict[str, list[Unit]]:
    """The targets, under the roll that saved each."""
    if isinstance(attack, e.RanOver):
        return {_("dodged"): [battle.units[attack.target]]}
    words = {
        e.Step.ACCURACY: _("missed"),
        e.Step.DAMAGE: _("no effect"),
        e.Step.ARMOUR: _("armour held"),
        e.Step.DODGE: _("dodged"),
    }
    groups: dict[str, list[Unit]] = {}
    for shot in effects:
        if isinstance(shot, e.Shot):
            step = shot.rolls[-1].step if shot.rolls else e.Step.DAMAGE
            groups.setdefault(words[step], []).append(battle.units[shot.target])
    return groups
