"""What a host can set, and the limits that guard a server. docs/hosting.md lists them."""

from pathlib import Path

from msgspec import Struct

from firephase.rules.model.ruleset import Ruleset


class ServerSettings(Struct, frozen=True):
    """Times are in seconds. A `burst` is allowed at once, and comes back at the rate beside it."""

    ruleset: Ruleset
    password: str | None = None
    grace: float = 120  # that a player may be away before his opponent can claim the win
    missions: Path | None = None  # a folder of the host's own, to offer beside the built-in ones
    keep_finished: float | None = None  # days, after which a finished battle is dropped
    upkeep: float = 30  # between the server's notes that it is up: the most that a crash adds
    clock_saves: float = 5  # between two saves of a running clock: the most that a crash gives back
    bot_restart: float = 2  # before a lobby bot that has stopped is started again
    page: bool = True  # whether the port also serves the page for spectators

    battles: int = 1000  # unfinished, and played in the last day
    creation_burst: int = 300  # new battles, from one address
    creations_a_day: int = 500
    undos: int = 500  # in one phase
    entries: int = 50_000  # in one battle, which can then only be brought to its end
    log_bytes: int = 16 * 1024 * 1024  # of its export, with the same effect
    moves: int = 4000  # that could be taken back, in one phase: each keeps a position in memory
    bots: int = 8  # playing at once

    connections: int = 6000
    non_players: int = 2000  # spectators and people in the lobby; players are never counted
    hello_timeout: float = 10
    message_burst: int = 200
    messages_a_second: float = 20
    frame_burst: int = 1000  # pings, fragments, and messages that wait their turn
    frames_a_second: float = 20
    effort_burst: float = 1  # of the processor; past it, a connection is served more slowly
    effort_a_second: float = 0.3
    backlog: int = 128 * 1024  # bytes that a reader may fall behind, apart from his catch-up
    stall_timeout: float = 30
    chat_burst: int = 10
    chat_a_second: float = 1
    crowd_chat_burst: int = 50  # from all of a battle's spectators, as each line goes to them all
    crowd_chat_a_second: float = 5
    password_attempts: int = 10  # wrong ones in a minute, from one address

    ssh_logins: int = 32
    ssh_idle: float = 30 * 60
