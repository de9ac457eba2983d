"""Passwords: how a battle's is stored, and how guessing is slowed."""

import hmac
import secrets
from collections.abc import Callable
from hashlib import pbkdf2_hmac

from firephase.protocol.problems import Denied, Problem
from firephase_server.allowance import Allowance

_ROUNDS = 10_000  # a few milliseconds: it runs on the loop that all battles share


def hashed(password: str, salt: str | None = None) -> str:
    salt = salt or secrets.token_hex(16)
    return f"{salt}:{pbkdf2_hmac('sha256', password.encode(), salt.encode(), _ROUNDS).hex()}"


def matches(stored: str, password: str) -> bool:
    return hmac.compare_digest(stored, hashed(password, stored.partition(":")[0]))


class Doorman:
    """Counts wrong passwords by address, for a minute."""

    def __init__(self, attempts: int) -> None:
        self._attempts = attempts
        self._wrong: dict[str, Allowance] = {}

    def require(
        self, address: str, given: str | None, is_right: Callable[[str], bool], problem: Problem
    ) -> None:
        """Raises `Denied`. Coming with no password is a question, and not a guess."""
        if given is None:
            raise Denied(problem, "a password is needed")
        allowance = self._wrong.get(address) or Allowance(self._attempts, self._attempts / 60)
        if allowance.left < 1:
            raise Denied(Problem.TOO_MANY_ATTEMPTS, "too many wrong passwords: wait a minute")
        if not is_right(given):
            allowance.spend()
            self._wrong = {who: left for who, left in self._wrong.items() if not left.untouched}
            self._wrong[address] = allowance
            raise Denied(problem, "the password is wrong", wrong=1)
