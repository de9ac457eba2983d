"""Passwords: how a battle's is stored, and how guessing is slowed."""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import pbkdf2_hmac

from firephase.protocol.problems import Denied, Problem
from firephase_server.token_bucket import TokenBuckets

_ROUNDS = 10_000  # a few milliseconds: it runs on the loop that all battles share


def hashed(password: str, salt: str | None = None) -> str:
    """A password as it is stored: its salt, a colon, and its hash."""
    salt = salt or secrets.token_hex(16)
    return f"{salt}:{pbkdf2_hmac('sha256', password.encode(), salt.encode(), _ROUNDS).hex()}"


class PasswordGate:
    """Counts wrong passwords for a minute, by address and by what they were meant to open."""

    def __init__(self, password: str | None, attempts: int) -> None:
        self._password = password
        self._wrong = TokenBuckets(attempts, attempts / 60)
        self.tickets: dict[str, str] = {}  # each to the address that its bearer counts as

    @contextmanager
    def ticket(self, address: str) -> Iterator[str]:
        """Lets in a process of the server's own, which acts for somebody at `address`."""
        ticket = secrets.token_hex(32)
        self.tickets[ticket] = address
        try:
            yield ticket
        finally:
            del self.tickets[ticket]

    def open_server(self, address: str, given: str | None) -> None:
        """Raises `Denied`."""
        if password := self._password:
            right = password.encode(errors="replace")  # as a client would send it
            self._require(
                (address, None),
                given,
                lambda word: hmac.compare_digest(word.encode(), right),
                Problem.PASSWORD,
            )

    def open_battle(self, address: str, stored: str | None, given: str | None) -> None:
        """Raises `Denied`. `stored` is the battle's hashed password, if it has one."""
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
