"""A battle's log: the save, the late join, the replay and the audit, all in one.

The server writes entries with it, and every client checks them with the same code.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from itertools import chain as followed_by

from firephase.files.rulesets import parse_ruleset
from firephase.files.scenarios import parse_scenario
from firephase.files.text import FileError, too_new
from firephase.protocol.entries import Body, Entry, Opened, Ordered, Rolled, Seated, chain
from firephase.protocol.shares import Party, Revealed, dice_from, fingerprint
from firephase.rules.battle import Battle
from firephase.rules.events import Event, RanOver, Shot
from firephase.rules.fold import fold
from firephase.rules.legal import default_order
from firephase.rules.orders import ClaimWin, Order, Resign
from firephase.rules.referee import resolve
from firephase.rules.refusals import Refusal
from firephase.rules.resolution import OutOfDice
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side

REVISION = 1  # of the rules: docs/architecture.md says what a correction to them takes


class BadEntry(Exception):
    """An entry that an honest server would not have written."""

    def __init__(self, n: int, cause: str) -> None:
        super().__init__(f"entry {n}: {cause}")


class Log:
    def __init__(self, first: Entry) -> None:
        """Raises `BadEntry` unless `first` opens a battle."""
        if first.n != 1 or not isinstance(first.body, Opened):
            raise BadEntry(1, "the log does not begin by opening a battle")
        if first.hash != chain("", first.body):
            raise BadEntry(1, "its hash is wrong")
        self.opened = first.body
        if (revision := self.opened.revision) > REVISION:
            raise BadEntry(1, too_new(revision, REVISION, "rules revision"))
        try:
            scenario = scenario_of(self.opened.scenario, self.opened.ruleset)
            self.battle = Battle.start(scenario, revision)
        except FileError as error:
            raise BadEntry(1, str(error)) from None
        self.entries = [first]
        self.seats: dict[Side, Seated] = {}
        self.commitments = {Party.SERVER: self.opened.commitment}
        self.rolls = 0
        self.waiting: Ordered | None = None  # the order whose dice are not rolled yet
        self.script = self.opened.script

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Log":
        """From entries that are trusted: they fold as they were ruled, by whatever version."""
        first, *rest = entries
        log = cls(first)
        for entry in rest:
            log.append(entry)
        return log

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    @property
    def begun(self) -> bool:
        return len(self.seats) == len(Side)

    def holds_up(self, order: Order) -> bool:
        """While dice are pending, a battle can only be given up."""
        return self.waiting is not None and not isinstance(order, Resign | ClaimWin)

    def judge(self, side: Side, order: Order) -> tuple[Event, ...]:
        """The order's events, or none if it needs dice. Raises `Refusal`."""
        try:
            return tuple(resolve(self.battle, side, order).events)
        except OutOfDice:
            return ()

    def roll(self, shares: Mapping[Party, Revealed]) -> Rolled:
        """Resolves the order that waits."""
        assert self.waiting
        dice = followed_by(self.script, dice_from(shares))
        resolution = resolve(self.battle, self.waiting.side, self.waiting.order, dice)
        return Rolled({party: shares[party] for party in Party}, tuple(resolution.events))

    def honours(self, party: Party, revealed: Revealed) -> bool:
        return fingerprint(revealed.share) == self.commitments[party]

    def next_entry(self, body: Body) -> Entry:
        return Entry(self.last.n + 1, body, chain(self.last.hash, body))

    def plus(self, entry: Entry) -> "Log":
        """A new log with the entry, so that this one stands if the entry cannot be stored."""
        log = copy(self)
        log.entries = self.entries.copy()
        log.append(entry)
        return log

    def append(self, entry: Entry) -> None:
        self.battle = fold(self.battle, entry.events)
        self.entries.append(entry)
        match body := entry.body:
            case Seated():
                self.seats = {**self.seats, body.side: body}
                self.commitments = {**self.commitments, Party(body.side): body.commitment}
            case Ordered():
                self.waiting = None if body.events else body
            case Rolled():
                self.waiting = None
                self.rolls += 1
                self.commitments = {party: shown.next for party, shown in body.shares.items()}
                self.script = self.script[len(dice_of(body.events)) :]

    def check(self, entry: Entry) -> None:
        """Raises `BadEntry` unless this is what the rules and the shares give next."""
        n = self.last.n + 1
        if entry.n != n:
            raise BadEntry(n, f"entry {entry.n} stands in its place")
        if cause := self._fault(entry.body):
            raise BadEntry(n, cause)
        if entry.hash != chain(self.last.hash, entry.body):
            raise BadEntry(n, "its hash does not follow from its contents and the entry before")

    def _fault(self, body: Body) -> str | None:
        match body:
            case Opened():
                return "the battle is opened a second time"
            case Seated():
                return f"the {body.side} seat is taken twice" if body.side in self.seats else None
            case Ordered():
                return self._order_fault(body)
            case Rolled():
                return self._roll_fault(body)

    def _order_fault(self, body: Ordered) -> str | None:
        if not self.begun or self.holds_up(body.order):
            return "an order comes while the battle waits for a player or for dice"
        if body.by_clock and not (self.opened.clock and body.order == default_order(self.battle)):
            return "the clock gives an order that it may not"
        try:
            events = self.judge(body.side, body.order)
        except Refusal as refusal:
            return f"the order of {body.side} is illegal: {refusal}"
        return None if events == body.events else "the events are not those that the order gives"

    def _roll_fault(self, body: Rolled) -> str | None:
        if not self.waiting:
            return "dice are rolled with no order waiting"
        for party in Party:
            if party not in body.shares or not self.honours(party, body.shares[party]):
                return f"the share of {party} is not the one that it committed to"
        due = self.roll(body.shares).events
        if dice_of(due) != dice_of(body.events):
            return f"the dice are {dice_of(body.events)}, but the shares give {dice_of(due)}"
        return None if due == body.events else "the events are not those that the dice give"


def dice_of(events: Iterable[Event]) -> list[int]:
    dice: list[int] = []
    for event in events:
        if isinstance(event, Shot):
            dice += (die for roll in event.rolls for die in roll.dice)
        elif isinstance(event, RanOver) and event.roll:
            dice += event.roll.dice
    return dice


@lru_cache(maxsize=16)
def scenario_of(scenario: str, ruleset: str) -> Scenario:
    """Battles of one mission share it, and with it the core's caches."""
    return parse_scenario(scenario, parse_ruleset(ruleset))
