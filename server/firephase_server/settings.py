"""What a host can set, and the limits that guard a server. docs/hosting.md lists them."""

from dataclasses import dataclass

from firephase.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Settings:
    ruleset: Ruleset
    password: str | None = None
    grace: float = 120  # seconds that a player may be away before his opponent can claim the win
    lessons: bool = False  # whether a battle may script its dice: never on a network

    battles: int = 1000  # unfinished
    onlookers: int = 2000  # spectators and people in the lobby; players are never counted
    message_burst: int = 200
    messages_a_second: float = 20
    chat_burst: int = 10
    chat_a_second: float = 1
    password_attempts: int = 10  # wrong ones in a minute, from one address
    undos: int = 500  # in one phase
