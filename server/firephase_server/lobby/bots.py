"""The server's own bots. Each thinks in a process, which runs only while it is needed."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE
from time import monotonic
from typing import NamedTuple

from firephase.bots import LEVELS
from firephase.protocol.entries import Seated
from firephase.protocol.messages import Listing, Player
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import commitment, fingerprint, keyed
from firephase.rules.model.units import Side
from firephase_server.children import BotConfig, as_line
from firephase_server.lobby.passwords import PasswordGate
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)

_BETWEEN_SHARINGS = 0.5  # seconds, while some bot waits for a slot
_IN_PLAY = 60  # seconds since its last order, within which a battle counts as being played
_IDLE = 1  # seconds in which its battle has not needed a bot, after which it may be put off
_TURN = 30  # seconds after which even a busy bot gives way to the next


class BotSeat(NamedTuple):
    """A lobby bot's seat.

    Its keys follow from the battle's secret, so a restarted server has them.
    """

    battle_secret: str
    side: Side
    level: str

    @property
    def token(self) -> str:
        """What owns the seat."""
        return keyed(self.battle_secret, f"bot token {self.side} {self.level}")

    @property
    def secret(self) -> str:
        """What its dice shares and seals come from."""
        return keyed(self.battle_secret, f"bot secret {self.side}")

    @property
    def seated(self) -> Seated:
        """The entry that seats it."""
        name = f"{self.level} bot"
        return Seated(
            self.side, name, fingerprint(self.token), commitment(self.secret, 0), bot=True
        )


def bots_among(seats: Mapping[Side, Seated | Player], battle_secret: str) -> dict[Side, BotSeat]:
    """Returns those of a battle's seats that the server's own bots hold."""
    possible = (BotSeat(battle_secret, side, level) for side in seats for level in LEVELS)
    return {bot.side: bot for bot in possible if fingerprint(bot.token) == seats[bot.side].key}


def owes_turn(listing: Listing, bots: Mapping[Side, BotSeat]) -> bool:
    """Returns whether a battle by correspondence waits for a bot whose opponent is a person."""
    return bool(listing.days) and len(bots) == 1 and not bots.keys().isdisjoint(listing.awaited)


class LobbyBots:
    """Starts and stops the bots' processes, so many at most."""

    def __init__(self, gate: PasswordGate, most: int, restart_delay: float) -> None:
        self._gate, self._most, self._restart_delay = gate, most, restart_delay
        self._slots = asyncio.Semaphore(most)
        self._command: Sequence[str] = ()
        self._address = ""
        self._wanted: dict[tuple[str, BotSeat], Claim] = {}  # with its battle's name
        self._running: dict[tuple[str, BotSeat], asyncio.Task[None]] = {}
        self._sharing = Timer(self._share_out)
        self._tasks: set[asyncio.Task[None]] = set()  # with those that are still ending

    @property
    def levels(self) -> tuple[str, ...]:
        """The levels that may be invited. There are none while the server is not listening."""
        return LEVELS if self._command and self._most else ()

    def start(self, command: Sequence[str], address: str) -> None:
        """Lets bots run from now on.

        Each is `command`, which reads a `BotConfig` from its input.
        """
        self._command, self._address = command, address

    async def stop(self) -> None:
        """Ends every bot's process, and waits for them."""
        self._command = ()
        self._wanted.clear()
        self._share_out()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def require_free(self, level: str, guest: str) -> None:
        """Raises `Denied` unless the guest at this address may have a bot of this level."""
        if level not in self.levels:
            offered = ", ".join(self.levels) or "none"
            raise Denied(Problem.NO_BOT, f"the levels of this server's bots are: {offered}")
        his = (claim for claim in self._wanted.values() if claim.party == (guest, True))
        if sum(monotonic() - claim.changed < _IN_PLAY for claim in his) >= self._most:
            raise Denied(Problem.NO_BOT, f"all {self._most} of this server's bots are playing")

    def want(self, battle: str, bot: BotSeat, guest: str | None, *, due: bool) -> None:
        """Has this bot run, when there is a slot for it.

        `guest` is the address of a person at the battle. It is `due` if the battle waits for it.
        """
        if not self.levels:
            return
        now = monotonic()
        claim = self._wanted.setdefault((battle, bot), Claim("", False, due, now, now))
        claim.guest, claim.attended = guest or claim.guest, guest is not None
        claim.due, claim.changed = due, now
        if not claim.running:
            self._sharing.cancel()
            self._sharing.start(0)

    def dismiss(self, battle: str) -> None:
        """Ends the bots of a battle that needs them no more."""
        if gone := [key for key in self._wanted if key[0] == battle]:
            for key in gone:
                del self._wanted[key]
            self._share_out()

    def _share_out(self) -> None:
        share_out(self._wanted.values(), self._most, monotonic())
        chosen = {key for key, claim in self._wanted.items() if claim.running}
        for key in self._running.keys() - chosen:
            self._running.pop(key).cancel()
        for key in chosen - self._running.keys():
            task = self._running[key] = asyncio.create_task(self._keep_running(*key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._sharing.cancel()
        if len(chosen) < len(self._wanted):
            self._sharing.start(_BETWEEN_SHARINGS)

    async def _keep_running(self, battle: str, bot: BotSeat) -> None:
        async with self._slots:
            while True:
                with self._gate.ticket("bot") as ticket:
                    try:
                        outcome: object = await self._run(battle, bot, ticket)
                    except OSError as error:
                        outcome = error
                logger.warning("the bot of %r has stopped (%s)", battle, outcome)
                await asyncio.sleep(self._restart_delay)

    async def _run(self, battle: str, bot: BotSeat, ticket: str) -> int:
        config = BotConfig(self._address, ticket, battle, bot.level, bot.token, bot.secret)
        # A session of its own: the host's Ctrl+C is for the server, which then ends it.
        process = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )
        assert process.stdin
        try:
            process.stdin.write(as_line(config))
            return await process.wait()
        finally:
            process.stdin.close()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


@dataclass(eq=False)
class Claim:
    """One bot's claim to a slot. Times are monotonic."""

    guest: str  # the address of the person who is at its battle, or who last was
    attended: bool  # whether he is there now
    due: bool  # whether the battle waits for the bot
    changed: float  # when its battle last moved on
    since: float  # when it last took a slot, or began to wait for one
    running: bool = False

    @property
    def party(self) -> tuple[str, bool]:
        """The group within which slots are shared.

        Behind a proxy all have one address, so the absent count apart.
        """
        return self.guest, self.attended


def share_out(claims: Collection[Claim], slots: int, now: float) -> None:
    """Sets which of them are `running`. A bot that is put off loses nothing but its start."""
    waiting = [claim for claim in claims if not claim.running]
    while waiting:
        running = [claim for claim in claims if claim.running]
        held = Counter(claim.party for claim in running)
        first = min(waiting, key=lambda c: (not c.due, held[c.party], not c.attended, c.since))
        if len(running) >= slots:
            if not (first.due and (other := _giving_way(running, first, held, now))):
                return
            other.running, other.since = False, now
        first.running, first.since = True, now
        waiting.remove(first)


def _giving_way(
    running: list[Claim], to: Claim, held: Counter[tuple[str, bool]], now: float
) -> Claim | None:
    """Picks a bot that only waits for a person, or else one of a guest with more than his share."""
    if idle := [claim for claim in running if not claim.due and now - claim.changed >= _IDLE]:
        return min(idle, key=lambda claim: (-held[claim.party], claim.changed))
    other = min(running, key=lambda claim: (-held[claim.party], claim.since), default=None)
    if other is None:
        return None
    lead, had_turn = held[other.party] - held[to.party], now - other.since >= _TURN
    return other if lead > 1 or (had_turn and (lead > 0 or other.party == to.party)) else None
