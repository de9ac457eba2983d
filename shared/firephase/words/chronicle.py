"""A log's entries as lines. They depend on the log alone, so every reader gets the same."""

from collections.abc import Iterator, Sequence

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.entries import Entry, Ordered, Seated
from firephase.protocol.log import Log
from firephase.rules.battle import Battle
from firephase.rules.phases import PHASES
from firephase.words.house_rules import house_rules_notice
from firephase.words.names import named, player_name, side_name
from firephase.words.narration import Line, Tone, narrate, phase_heading

_BOTH_SEATED = 3  # the entry that fills the second seat


def chronicle(entries: Sequence[Entry]) -> Iterator[Line]:
    """The lines of a whole log."""
    log = Log(entries[0])
    yield opening_line(log)
    for entry in entries[1:]:
        yield from entry_lines(entry, log.battle)
        log.append(entry)


def opening_line(log: Log) -> Line:
    """The heading that names the mission and the battle."""
    title = named(log.battle.scenario.name)
    battle = plain(log.opened.battle)
    return Line(f"{title} ({battle})" if title else battle, Tone.HEADING)


def entry_lines(entry: Entry, before: Battle) -> Iterator[Line]:
    """All the lines of one entry, given the battle before it."""
    yield from preamble(entry, before)
    yield from narrate(before, entry.events)


def preamble(entry: Entry, before: Battle) -> Iterator[Line]:
    """What an entry says apart from its events."""
    match entry.body:
        case Seated(side, name):
            words = _("{side}: {name} takes the seat")
            yield Line(words.format(name=player_name(name), side=side_name(side)), side=side)
            if entry.n == _BOTH_SEATED:
                if rules := before.scenario.house_rules:
                    yield Line(house_rules_notice(rules))
                yield phase_heading(before.turn, before.side, before.phase)
        case Ordered(side, by_clock=True) if before.choice or PHASES[before.phase].closes_turn:
            yield Line(_("{side} runs out of time").format(side=side_name(side)), Tone.HARM, side)
