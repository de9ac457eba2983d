"""Passwords: how a battle's is stored, how guessing is slowed, and the page's keys."""

import hmac
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import pbkdf2_hmac

from firephase.protocol.addresses import PageKey
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import keyed
from firephase_server.pacing import TokenBuckets
from firephase_server.storage.store import Store, Stored

_ROUNDS = 10_000  # a few milliseconds: it runs on the loop that all battles share
_KEY_DIGITS, _NUMBER_DIGITS = 24, 13


def hashed(password: str, salt: str | None = None) -> str:
    """Returns a password as it is stored: its salt, a colon, and its hash."""
    salt = salt or secrets.token_hex(16)
    return f"{salt}:{pbkdf2_hmac('sha256', password.encode(), salt.encode(), _ROUNDS).hex()}"


class PasswordGate:
    """Counts wrong passwords for a minute, by address and by what they were meant to open."""

    def __init__(self, password: str | None, attempts: int) -> None:
        self._password = password
        self._wrong = TokenBuckets(attempts, attempts / 60)
        self.tickets: dict[str, str] = {}  # each to the address that its bearer counts as
        self._page: tuple[int, str] | None = None

    def open_page(self, port: int, secret: str) -> None:
        """Notes that the page is served on this port. Its keys follow from the `secret`."""
        self._page = port, secret

    def hosts_key(self) -> str | None:
        """Returns the key by which a browser sees a locked server, and its unlocked battles."""
        if not (self._page and self._password):
            return None
        return self._digits(self._password.encode(errors="replace").hex())

    def players_key(self, battle: Stored) -> PageKey | None:
        """Returns the key by which a browser sees this battle and its rematches, if they need one.

        It ends with the battle's number, and a new password for the server makes it worthless.
        """
        if not (self._page and (self._password or battle.password)):
            return None
        digits = self._digits(f"{self.hosts_key()} {battle.secret}")
        return PageKey(self._page[0], f"{digits}{battle.id % 16**_NUMBER_DIGITS:x}")

    def opened_by(self, key: str, store: Store) -> Iterator[str]:
        """Yields the names of the battles that a player's key opens: his own, then each rematch."""
        number = re.fullmatch(rf".{{{_KEY_DIGITS}}}([0-9a-f]{{1,{_NUMBER_DIGITS}}})", key)
        name = store.rows.name_of(int(number[1], 16)) if number else None
        battle = store.find(name) if name else None
        right = self.players_key(battle) if battle else None
        if right and hmac.compare_digest(key.encode(), right.key.encode()):
            seen = set()  # a damaged store could lead in a circle
            while battle and battle.id not in seen:
                seen.add(battle.id)
                yield battle.listing.battle
                battle = store.find(battle.rematch) if battle.rematch else None

    def _digits(self, lock: str) -> str:
        assert self._page
        return keyed(self._page[1], lock)[:_KEY_DIGITS]

    @contextmanager
    def ticket(self, address: str) -> Iterator[str]:
        """Lets in a process of the server's own, which acts for somebody at `address`."""
        ticket = secrets.token_hex(32)
        self.tickets[ticket] = address
        try:
            yield ticket
        finally:
            del self.tickets[ticket]

    def open_server(self, guesser: str, given: str | None) -> None:
        """Checks the server's password, if it has one. Raises `Denied`.

        The `guesser` is an address, or whatever better tells a player from others who share it.
        """
        if password := self._password:
            right = password.encode(errors="replace")  # as a client would send it
            self._require(
                (guesser, None),
                given,
                lambda word: hmac.compare_digest(word.encode(), right),
                Problem.PASSWORD,
            )

    def open_battle(self, address: str, stored: str | None, given: str | None) -> None:
        """Checks a battle's password against its `stored` hash, if it has one. Raises `Denied`."""
        if stored:
            self._require(
                (address, stored),
                given,
                lambda word: hmac.compare_digest(stored, hashed(word, stored.partition(":")[0])),
                Problem.BATTLE_PASSWORD,
            )

    def _require(
        self,
        key: tuple[str, str | None],
        given: str | None,
        is_right: Callable[[str], bool],
        problem: Problem,
    ) -> None:
        """Coming with no password is a question, and not a guess."""
        if given is None:
            raise Denied(problem, "a password is needed")
        if self._wrong.exhausted(key):
            raise Denied(Problem.TOO_MANY_ATTEMPTS, "too many wrong passwords: wait a minute")
        if not is_right(given):
            self._wrong.spend(key)
            raise Denied(problem, "the password is wrong", wrong=1)
