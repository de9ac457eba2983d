"""What all of a server's SSH logins share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from firephase_server.lobby.battles import Battles
from firephase_server.ssh.forks import ForkServer


class Words(NamedTuple):
    """What a guest reads outside the game. Words are the client's, so it hands them in."""

    password: str
    wrong_password: str
    too_many_attempts: str
    needs_terminal: str
    full: str
    idle: str
    stopped: str
    fault: str
    return_code: str  # with {login}
    unknown_code: str


@dataclass
class Service:
    """The battles, the guests' folders, and how to start a guest's game."""

    battles: Battles
    homes: Path
    forks: ForkServer
    address: str  # at which a guest's process reaches the server
    words: Words
    new_connection: Callable[[], asyncio.Protocol]  # a websocket's, for the subsystem
    admits: Callable[[str], bool]  # whether a peer at this IP address may come in
    sessions: set[asyncio.Task[None]] = field(default_factory=set)
    playing: int = 0
