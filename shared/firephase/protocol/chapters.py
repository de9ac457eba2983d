"""One battle of a campaign, as the log of an ordinary battle.

So replays, the review, playing on and the page need know nothing of wars. It has the same orders,
shares and dice, and passes the same checks.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from firephase.files.dumping import scenario_text
from firephase.protocol.entries import BEGUN, MAX_BATTLE_NAME, Body, Entry, Ordered, Rolled, chain
from firephase.protocol.log import Log
from firephase.protocol.shares import Party
from firephase.rules.model.events import Ended, PhaseBegun, SectorDecided
from firephase.rules.model.orders import Deploy


def chapters(log: Log) -> Iterator[Log]:
    """Yields each of the campaign's battles from its turn 1. The last may be unfinished."""
    war, chapter = Log(log.entries[0]), None
    for entry in log.entries[1:]:
        war.append(entry)
        if chapter:
            chapter.append(chapter.next_entry(_on_its_own(entry.body)))
            if chapter.battle.result:
                yield chapter
                chapter = None
        elif not war.battle.preparing:
            chapter = _opened(war)
    if chapter:
        yield chapter


def offsets(log: Log) -> list[int]:
    """Returns for each chapter what to add to an entry's number, to get its number in the war."""
    openings = (entry.n for entry in log.entries if _opens_turn_1(entry))
    return [n - BEGUN for n in openings]


def _opens_turn_1(entry: Entry) -> bool:
    ordered = isinstance(entry.body, Ordered) and isinstance(entry.body.order, Deploy)
    return ordered and any(isinstance(event, PhaseBegun) and event.turn for event in entry.events)


def _opened(war: Log) -> Log:
    """Opens a battle with both armies where they stand, and each party bound to its next share."""
    battle = war.battle
    assert battle.war
    text = scenario_text(replace(battle.scenario, units=battle.began, deployment=None))
    number = f"-{battle.war.number}"
    name = war.opened.battle[: MAX_BATTLE_NAME - len(number)] + number
    opened = replace(
        war.opened, battle=name, scenario=text, commitment=war.commitments[Party.SERVER]
    )
    chapter = Log(Entry(1, opened, chain("", opened)))
    for side, seat in war.seats.items():
        chapter.append(chapter.next_entry(replace(seat, commitment=war.commitments[Party(side)])))
    return chapter


def _on_its_own(body: Body) -> Body:
    """Returns the entry's body for a chapter, in which the end of the sector ends the log."""
    assert isinstance(body, Ordered | Rolled)
    for place, event in enumerate(body.events):
        if isinstance(event, SectorDecided):
            return replace(body, events=(*body.events[:place], Ended(event.winner, event.ending)))
    return body
