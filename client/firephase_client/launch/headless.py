"""Following a battle with no screen: `watch --plain` or `--json`, `bot` and `export --from`."""

import asyncio
import sys
from collections.abc import Awaitable, Iterable

from firephase.bots import Bot
from firephase.files.differences import differences
from firephase.locales import _, set_language
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase.protocol.messages import Browse, Lobby, Status
from firephase.protocol.records import record_line
from firephase.words.council import war_outcome
from firephase.words.digest import digest, entry_digest
from firephase.words.names import player_name, side_name
from firephase.words.narration import LogLine, outcome
from firephase.words.terms import edited_tables
from firephase_client.connection import joining
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.link import Server
from firephase_client.connection.session import Appended, LinkChanged, News, Session
from firephase_client.failure import Failure
from firephase_client.launch.asked import Asked
from firephase_client.launch.asking import entering, server_at
from firephase_client.launch.connect import SeatWanted, take_seat
from firephase_client.problems import TROUBLES


async def print_battle(address: str, battle: str | None, *, as_json: bool = False) -> None:
    """Prints a battle from its start to its result. With no name, the server's only one."""
    server = server_at(address)

    async def enter(password: str | None) -> Session:
        return await joining.watch(server, battle or await _only_battle(server), password=password)

    session = await entering(server, enter)
    _warn_of_edits(session)
    set_language(Asked.language or "en")  # not the locale's: every reader gets the same lines

    # Not printed by the listener itself, where a closed pipe would pass for a lost link.
    heard: asyncio.Queue[News] = asyncio.Queue()
    session.listeners.append(heard.put_nowait)

    async def print_the_rest() -> None:
        while not (session.log.battle.result and heard.empty()):
            if isinstance(news := await heard.get(), Appended):
                _print([record_line(news.entry)] if as_json else _texts(entry_digest(*news)))

    try:
        entries = session.log.entries
        _print(map(record_line, entries) if as_json else _texts(digest(entries)))
        await follow(session, print_the_rest())
    finally:
        await session.close()
    if not as_json:
        print(_("Last hash: {hash}").format(hash=session.log.last.hash))


async def run_bot(
    address: str, wanted: SeatWanted, bot: Bot, level: str, pace: float, *, one_turn: bool = False
) -> None:
    """Seats a bot, lets it play to the end or for one turn, and prints how the battle stands."""
    session, battle = await take_seat(address, wanted, level), wanted.battle
    assert session.side
    army = wanted.armies(session).get(session.side)
    _warn_of_edits(session)
    words = _("{name} plays {side} in {battle}.")
    name = player_name(session.name)
    print(words.format(name=name, side=side_name(session.side), battle=battle), flush=True)
    try:
        await follow(session, autoplay(session, bot, pace, army, one_turn=one_turn))
    except TROUBLES:
        raise
    except Exception as error:  # it may be the user's own code
        cause = f"{type(error).__name__}: {error}"
        raise Failure(_("The bot failed: {cause}").format(cause=cause)) from error
    final = session.log.battle
    if final.result:
        print(outcome(final, final.result))
        if final.war:
            print(war_outcome(final.result.winner))
    else:
        words = _("Waiting for {side}") if session.log.begun else _("Waiting for {side} to join")
        print(words.format(side=side_name(session.side.enemy)) + ".")


async def fetch_log(address: str, battle: str) -> Log:
    """Returns a battle's log as a server has it now, every entry checked."""
    server = server_at(address)
    return await entering(server, lambda password: joining.read_log(server, battle, password))


async def follow(session: Session, job: Awaitable[None]) -> None:
    """Keeps the session up until the job is done, or the session fails."""
    session.listeners.append(_report_link)
    tasks = [asyncio.ensure_future(each) for each in (session.follow(), job)]
    try:
        done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _warn_of_edits(session: Session) -> None:
    if places := differences(session.log.battle.rules):
        print(edited_tables(places), file=sys.stderr)


def _report_link(news: News) -> None:
    if isinstance(news, LinkChanged):
        words = _("Connected again.") if news.online else _("The link is down. Trying again...")
        print(words, file=sys.stderr)


def _texts(lines: Iterable[LogLine]) -> list[str]:
    return [line.text for line in lines]


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
    sys.stdout.flush()


async def _only_battle(server: Server) -> str:
    listed = (await server.ask(Browse(), Lobby)).battles
    battles = [b for b in listed if b.status is not Status.FINISHED] or listed
    if len(battles) != 1:
        names = ", ".join(plain(b.battle) for b in battles[:20]) or _("none")
        raise Failure(_("Name a battle. The server has: {names}").format(names=names))
    return battles[0].battle
