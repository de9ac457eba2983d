"""Making a new battle: from a mission, from a guest's own text, or as a rematch."""

import itertools
import logging
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from firephase.files.house_rules import with_house_rules
from firephase.files.missions import DEFAULT_MISSION, is_generated
from firephase.files.rulesets import parse_ruleset
from firephase.files.text import FileError
from firephase.locales import LANGUAGES, reading
from firephase.protocol.codec import encode
from firephase.protocol.entries import DAY, Entry, Opened, chain
from firephase.protocol.listings import listing_of
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_BATTLE_NAME, Create, Described, Listing
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import commitment
from firephase.rules.model.battle import REVISION
from firephase.rules.model.scenario import Scenario
from firephase_server.lobby.missions import Missions
from firephase_server.lobby.passwords import hashed
from firephase_server.lobby.room_log import no_such_battle
from firephase_server.pacing import Slices, TokenBuckets
from firephase_server.settings import ServerSettings
from firephase_server.storage.store import Store, Stored
from firephase_server.workers import Workers

logger = logging.getLogger(__name__)

_LONGEST_GRACE = 365 * DAY  # that a log promises


class _Opening(NamedTuple):
    """A battle that is ready to be stored."""

    listing: Listing
    first_entry: bytes
    secret: str
    password: str | None


class BattleMaker:
    """Makes a server's new battles, within its limits. A refusal raises `Denied`."""

    def __init__(
        self,
        store: Store,
        settings: ServerSettings,
        missions: Missions,
        workers: Workers,
        on_made: Callable[[], None],
    ) -> None:
        self._store, self._settings, self._missions = store, settings, missions
        self._workers, self._on_made = workers, on_made
        self._creations = TokenBuckets(settings.creation_burst, settings.creations_a_day / DAY)

    async def describe(self, mission: str, guest: str) -> Described:
        """Returns the texts of a mission that the lobby offers."""
        if is_generated(mission):
            raise Denied(Problem.BAD_MISSION, "a generated map has no text until it is played")
        try:
            with reading("en"):
                job = partial(self._missions.named, mission)
                scenario = await self._workers.for_text(len(mission)).run(job, guest)
        except FileError as error:
            raise _bad_mission(error) from None
        return Described(scenario.source, scenario.ruleset.source)

    async def create(self, create: Create, guest: str) -> None:
        """Stores a new battle with both seats free."""
        name = require_name(create.battle, MAX_BATTLE_NAME)
        self._require_vacancy(name, guest)
        if create.script:
            raise Denied(Problem.UNEXPECTED, "this server takes no scripted dice")
        if create.days and create.clock:
            raise Denied(Problem.UNEXPECTED, "a battle has a clock or days, not both")
        lane = self._workers.for_text(len(create.scenario or "") + len(create.rules or ""))
        self._keep(await lane.run(partial(self._created, create), guest), guest)

    def open(self, opened: Opened) -> str:
        """Stores a solo battle by its first entry, which no request could ask for, and names it."""
        names = itertools.chain([opened.battle], _numbered(opened.battle))
        name = next(name for name in names if not self._store.has(name))
        self._keep(self._opening(replace(opened, battle=name), None), "local")
        return name

    async def rematch(self, before: Stored, opened: Opened, stem: str, guest: str) -> str:
        """Stores a battle on the terms of the one `before`, and returns its name: `stem-N`."""
        names, slices = _numbered(stem), Slices()
        while self._store.name_like(name := next(names)):
            await slices.give_way()
        again = replace(opened, battle=name, revision=REVISION)
        lane = self._workers.for_text(len(again.scenario) + len(again.ruleset))
        opening = await lane.run(partial(self._opening, again, before.password), guest)
        if not self._store.holds(before):
            raise no_such_battle(before.listing.battle)
        self._keep(opening, guest, before.id)
        return name

    def _created(self, create: Create) -> _Opening:
        """Runs in a thread: a stranger's text may be slow to read."""
        with reading(create.language if create.language in LANGUAGES else "en"):
            try:
                scenario = self._scenario(create)
                if create.house_rules is not None:
                    scenario = with_house_rules(scenario, create.house_rules)
            except FileError as error:
                raise _bad_mission(error) from None
        opened = Opened.of(create.battle, scenario, clock=create.clock, days=create.days)
        return self._opening(opened, hashed(create.password) if create.password else None)

    def _scenario(self, create: Create) -> Scenario:
        mission, rules = create.mission or DEFAULT_MISSION, create.rules
        if create.scenario is not None:
            return self._missions.sent(create.scenario, rules)
        return self._missions.named(mission, None if rules is None else parse_ruleset(rules))

    def _opening(self, opened: Opened, password: str | None) -> _Opening:
        """Fills in the server's commitment and grace. It changes nothing."""
        secret = secrets.token_hex(32)
        grace = 0 if opened.days else int(min(self._settings.grace, _LONGEST_GRACE))
        opened = replace(opened, commitment=commitment(secret, 0), grace=grace)
        first = Entry(1, opened, chain("", opened))
        listing = listing_of(Log(first), locked=password is not None)
        return _Opening(listing, encode(first), secret, password)

    def _keep(self, opening: _Opening, guest: str, rematch_of: int | None = None) -> None:
        name = opening.listing.battle
        self._require_vacancy(name, guest)  # others went on while it was being read
        self._store.create(*opening, rematch_of)
        self._creations.spend(guest)
        logger.info("battle %r is created from %s", name, guest)
        self._on_made()

    def _require_vacancy(self, name: str, guest: str) -> None:
        if self._store.has(self._store.name_meant(name)):
            raise Denied(Problem.BATTLE_EXISTS, f"the battle {name!r} exists", battle=name)
        if self._creations.exhausted(guest):
            raise Denied(Problem.TOO_MANY_BATTLES, "too many new battles from this address")
        if self._store.count_unfinished(DAY) >= self._settings.battles:
            raise Denied(Problem.SERVER_FULL, "the server holds as many battles as it may")


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem}-{n}" for n in itertools.count(2))


def _bad_mission(error: FileError) -> Denied:
    """It leaves out the file's name, which would say where the host keeps it."""
    return Denied(Problem.BAD_MISSION, ": ".join(filter(None, (error.place, error.cause)))[:300])
