"""Passwords: how a battle's is stored, how guessing is slowed, and the page's keys."""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import pbkdf2_hmac

from firephase.protocol.addresses import PageKey
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import keyed
from firephase_server.token_bucket import TokenBuckets

_ROUNDS = 10_000  # a few milliseconds: it runs on the loop that all battles share
_KEY_DIGITS = 24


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
        self._escorts: set[str] = set()

    def open_page(self, port: int, secret: str) -> None:
        """Notes that the page is served on this port. Its keys follow from the `secret`."""
        self._page = port, secret

    def page_key(self, stored: str | None = None) -> PageKey | None:
        """Returns the key to a battle with this hashed password, or else to a locked server.

        A rematch keeps its battle's key, and a new password for the server ends the old one.
        """
        if not (self._page and (lock := stored or self._password)):
            return None
        port, secret = self._page
        return PageKey(port, keyed(secret, lock.encode(errors="replace").hex())[:_KEY_DIGITS])

    @contextmanager
    def escort(self) -> Iterator[str]:
        """Gives a word that stands for every password, to the feed of a page whose key is right."""
        word = secrets.token_hex(32)
        self._escorts.add(word)
        try:
            yield word
        finally:
            self._escorts.remove(word)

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
        """Checks the server's password, if it has one. Raises `Denied`."""
        if password := self._password:
            right = password.encode(errors="replace")  # as a client would send it
            self._require(
                (address, None),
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
        if given in self._escorts:
            return
        if self._wrong.exhausted(key):
            raise Denied(Problem.TOO_MANY_ATTEMPTS, "too many wrong passwords: wait a minute")
        if not is_right(given):
            self._wrong.spend(key)
            raise Denied(problem, "the password is wrong", wrong=1)
