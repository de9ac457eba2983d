"""A battle's log: the save, the late join, the replay and the audit, all in one.

The server writes entries with it, and every client checks them with the same code.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from itertools import chain as followed_by
from typing import assert_never

from firephase.files.rulesets import parse_ruleset
from firephase.files.scenarios import parse_scenario
from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol.entries import (
    Body,
    Entry,
    Opened,
    Ordered,
    Rolled,
    Seated,
    after_prelude,
    chain,
)
from firephase.protocol.shares import Party, Revealed, dice_from, fingerprint
from firephase.rules.aftermath import carried_on
from firephase.rules.fold import fold
from firephase.rules.legal import default_order
from firephase.rules.model import orders as o
from firephase.rules.model.battle import REVISION, Battle
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.events import Event, RanOver, Shot
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.referee import Judged, judge
from firephase.rules.resolution import OutOfDice, Resolution


class BadEntry(Exception):
    """An entry that an honest server would not have written."""

    def __init__(self, n: int, cause: str) -> None:
        super().__init__(_("entry {n}: {cause}").format(n=n, cause=cause))


class Log:
    """The entries so far, and the battle, seats and commitments that follow from them."""

    def __init__(self, first: Entry) -> None:
        """Raises `BadEntry` unless `first` opens a battle."""
        if first.n != 1 or not isinstance(first.body, Opened):
            raise BadEntry(1, _("the log does not begin by opening a battle"))
        if not first.follows(""):
            raise BadEntry(1, _("its hash is wrong"))
        opened = self.opened = first.body
        try:
            scenario = scenario_of(opened.scenario, opened.ruleset)
        except FileError as error:
            raise BadEntry(1, str(error)) from None
        if opened.days and opened.clock:
            raise BadEntry(1, _("a battle has a clock or days, not both"))
        if opened.prelude and isinstance(scenario, Campaign):  # that would roll a battle again
            raise BadEntry(1, _("a campaign is played from its start"))
        self.start = self.battle = self._start(scenario, opened.revision, 1)
        self.entries = [first]
        self.seats: dict[Side, Seated] = {}
        self.commitments = {Party.SERVER: opened.commitment}
        self.rolls = 0
        self.waiting: Ordered | None = None  # the order whose dice are not rolled yet
        self.script = opened.script
        self._judged: tuple[Side, o.Order, Judged] | None = None

    @property
    def last(self) -> Entry:
        """The newest entry."""
        return self.entries[-1]

    @property
    def begun(self) -> bool:
        """Whether both seats are taken."""
        return len(self.seats) == len(Side)

    @property
    def awaited(self) -> tuple[Side, ...]:
        """The sides whose orders it waits for: both, while they choose their armies."""
        return tuple(side for side in Side if self.begun and self.battle.waits_for(side))

    @property
    def parties(self) -> tuple[Party, ...]:
        """The parties whose shares the waiting order needs. There are none if no order waits."""
        if self.waiting and self.opened.days:  # The side that waits is not there to give one.
            return Party.SERVER, Party(self.waiting.side)
        return tuple(Party) if self.waiting else ()

    def holds_up(self, order: o.Order) -> bool:
        """Returns whether the order must wait: while dice are pending, one can only give up."""
        return self.waiting is not None and not isinstance(order, o.Resign | o.ClaimWin)

    def ordered(
        self, side: Side, order: o.Order, seal: str | None = None, *, by_clock: bool = False
    ) -> Ordered:
        """Returns the order as the log would hold it. Raises `Refusal`."""
        events, _after = self._without_dice(side, order)
        return Ordered(side, order, events, seal, by_clock)

    def roll(self, shares: Mapping[Party, Revealed]) -> Rolled:
        """Resolves the order that waits."""
        due = {party: shares[party] for party in self.parties}
        return Rolled(due, tuple(self._with_dice(due).events))

    def honours(self, party: Party, revealed: Revealed) -> bool:
        """Returns whether this is the share that the party committed to."""
        return fingerprint(revealed.share) == self.commitments[party]

    def next_entry(self, body: Body) -> Entry:
        """Returns the body, numbered and chained to follow the last entry."""
        return Entry(self.last.n + 1, body, chain(self.last.hash, body))

    def copy(self) -> "Log":
        """Returns a log that grows apart from this one."""
        log = copy(self)
        log.entries = self.entries.copy()
        return log

    def plus(self, entry: Entry) -> "Log":
        """Returns a new log with the entry. This one stands if the entry cannot be stored."""
        log = self.copy()
        log.append(entry)
        return log

    def append(self, entry: Entry, after: Battle | None = None) -> None:
        """Adds an entry that is trusted, or one for which `check` has given the battle `after`."""
        self.battle = after or self._folded(entry)
        self.entries.append(entry)
        match body := entry.body:
            case Seated():
                self.start = self.battle  # now under its final revision
                self.seats = {**self.seats, body.side: body}
                self.commitments = {**self.commitments, Party(body.side): body.commitment}
            case Ordered():
                self.waiting = body if body.awaits_dice else None
            case Rolled():
                self.waiting = None
                self.rolls += 1
                following = {party: shown.next for party, shown in body.shares.items()}
                self.commitments = self.commitments | following
                self.script = self.script[len(dice_of(body.events)) :]

    def check(self, entry: Entry) -> Battle:
        """Returns the battle after the entry.

        Raises `BadEntry` unless the rules and the shares give it next.
        """
        if entry.n != self.last.n + 1:
            raise self._bad(_("entry {n} stands in its place").format(n=entry.n))
        match body := entry.body:
            case Opened():
                raise self._bad(_("the battle is opened a second time"))
            case Seated():
                self._check_seat(body)
                after = self._folded(entry)
            case Ordered():
                after = self._check_order(body)
            case Rolled():
                after = self._check_roll(body)
            case _:
                assert_never(body)
        if not entry.follows(self.last.hash):
            raise self._bad(_("its hash does not follow from its contents and the entry before"))
        return after

    def _start(self, scenario: Scenario, revision: int, n: int) -> Battle:
        if revision > REVISION:
            words = _("rules revision {found} is newer than {known}: update Firephase")
            raise BadEntry(n, words.format(found=revision, known=REVISION))
        start = Battle.start(scenario, revision).but(by_correspondence=bool(self.opened.days))
        start = start.but(war=start.war and start.war.but(seed=self.opened.commitment))
        try:
            return after_prelude(start, self.opened.prelude)
        except (Refusal, OutOfDice) as error:
            words = _("the rules do not lead to its position: {cause}")
            raise BadEntry(1, words.format(cause=error)) from None

    def _folded(self, entry: Entry) -> Battle:
        if isinstance(entry.body, Seated) and entry.body.revision:
            return self._start(self.battle.scenario, entry.body.revision, entry.n)
        return fold(self.battle, entry.events)

    def _without_dice(self, side: Side, order: o.Order) -> tuple[tuple[Event, ...], Battle]:
        """Returns what the order does at once, which is nothing if it needs dice."""
        judged = self._judge(side, order)
        if judged.needs_dice:
            return (), self.battle
        resolution = carried_on(judged.resolve())
        return tuple(resolution.events), resolution.battle

    def _with_dice(self, shares: Mapping[Party, Revealed]) -> Resolution:
        assert self.waiting
        dice = followed_by(self.script, dice_from(shares))
        return carried_on(self._judge(self.waiting.side, self.waiting.order).resolve(dice))

    def _judge(self, side: Side, order: o.Order) -> Judged:
        """Judges the order. One that needs dice is kept for its roll, as this can take seconds."""
        match self._judged:
            case (kept_side, kept_order, judged) if judged.battle is self.battle:
                if (kept_side, kept_order) == (side, order):
                    return judged
        judged = judge(self.battle, side, order)
        self._judged = (side, order, judged) if judged.needs_dice else None
        return judged

    def _check_seat(self, body: Seated) -> None:
        if body.side in self.seats:
            raise self._bad(_("the {side} seat is taken twice").format(side=body.side))
        if body.revision and not (self.seats and body.revision > self.opened.revision):
            raise self._bad(_("only the entry that begins the battle may raise its revision"))

    def _check_order(self, body: Ordered) -> Battle:
        if not self.begun or self.holds_up(body.order):
            raise self._bad(_("an order comes while the battle waits for a player or for dice"))
        if body.by_clock and not (self.opened.clock and self._clock_may_give(body)):
            raise self._bad(_("the clock gives an order that it may not"))
        if self.opened.days and isinstance(body.order, o.ClaimWin) and body.side in self.awaited:
            raise self._bad(_("the win is claimed by the side whose turn it is"))
        try:
            events, after = self._without_dice(body.side, body.order)
        except Refusal as refusal:
            words = _("the order of {side} is illegal: {refusal}")
            raise self._bad(words.format(side=body.side, refusal=refusal)) from None
        if events != body.events:
            raise self._bad(_("the events are not those that the order gives"))
        return after

    def _clock_may_give(self, body: Ordered) -> bool:
        """Allows the default order, and in turn 0 any choice: a later release may better ours."""
        battle = self.battle
        if battle.preparing:
            waited_for = body.side is battle.to_act and not battle.revealing
            return waited_for and isinstance(
                body.order, o.ChooseArmy | o.Deploy | o.PickSector | o.Muster
            )
        return body.order == default_order(battle)

    def _check_roll(self, body: Rolled) -> Battle:
        if not self.waiting:
            raise self._bad(_("dice are rolled with no order waiting"))
        for party in self.parties:
            if party not in body.shares or not self.honours(party, body.shares[party]):
                words = _("the share of {party} is not the one that it committed to")
                raise self._bad(words.format(party=party))
        if len(body.shares) != len(self.parties):
            raise self._bad(_("it takes a share that the battle's terms leave out"))
        due = self._with_dice(body.shares)
        if (shown := dice_of(body.events)) != (fair := dice_of(due.events)):
            words = _("the dice are {shown}, but the shares give {fair}")
            raise self._bad(words.format(shown=shown, fair=fair))
        if tuple(due.events) != body.events:
            raise self._bad(_("the events are not those that the dice give"))
        return due.battle

    def _bad(self, cause: str) -> BadEntry:
        return BadEntry(self.last.n + 1, cause)


def dice_of(events: Iterable[Event]) -> list[int]:
    """Returns every die that the events show, in the order rolled."""
    dice: list[int] = []
    for event in events:
        if isinstance(event, Shot):
            dice += (die for roll in event.rolls for die in roll.dice)
        elif isinstance(event, RanOver) and event.roll:
            dice += event.roll.dice
    return dice


@lru_cache(maxsize=16)
def scenario_of(scenario: str, ruleset: str) -> Scenario:
    """Reads a log's two texts. Battles of one mission share the result, and so its caches."""
    return parse_scenario(scenario, parse_ruleset(ruleset))
