"""A server's battles, kept up to date."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol.messages import Browse, Listing, Lobby, Player, Status
from firephase.rules.model.scenario import USUAL_HOUSE_RULES
from firephase.rules.model.units import Side
from firephase.words.names import player_name, side_name
from firephase.words.terms import (
    by_correspondence,
    edited_tables,
    house_rules_notice,
    listing_state,
    listing_title,
    progress_words,
    waits_for,
)
from firephase_client.connection.link import Server
from firephase_client.hosting.embedded import Guests
from firephase_client.problems import TROUBLES, describe
from firephase_client.seats.seat import read_seat, seat_file, seats_folder
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

_Action = Literal["new", "play", "watch", "bot", "readmit", "settings", "mine", "puzzles", "daily"]


class LobbyChoice(NamedTuple):
    """What the user asked for, and the battle that was highlighted."""

    action: _Action
    lobby: Lobby
    listing: Listing | None = None


class LobbyPage(Page[LobbyChoice]):
    """`notes` stand above the table. With `watching`, Enter never takes a seat."""

    def __init__(
        self,
        server: Server,
        heading: str,
        name: str,
        notes: Sequence[str],
        *,
        watching: bool,
        guests: Guests | None = None,
    ) -> None:
        you = _("You are {name}").format(name=name) if name else ""
        super().__init__(heading, you, back=_("leave"))
        self._server, self._notes, self._watching = server, notes, watching
        self._guests = guests
        self._lobby: Lobby | None = None
        self._battles: dict[str, Listing] = {}
        self._own: dict[str, list[Side]] = {}  # this user's sides in his unfinished battles
        self._has_played = any(seats_folder().glob("*.seen"))
        self._table = Table(_("Battle"), _("Mission"), *map(side_name, Side), _("State"))
        self._table.show_header = False
        self._trouble = Static(classes="error")
        self._trouble.display = False
        self._details = Static(id="details")
        self._empty = Static(literal(_("Connecting…")), classes="empty")

    def body(self) -> ComposeResult:
        """The notes, any trouble with the link, the battles, and more on one."""
        yield from (Static(literal(note), classes="note") for note in self._notes)
        yield from (self._trouble, self._table, self._empty, self._details)

    def shortcuts(self) -> list[Shortcut]:
        """What can be done with the highlighted battle, and then with none."""
        if not (lobby := self._lobby):
            return []
        listing = self._battles.get(self._table.chosen or "")

        def key(name: str, label: str, action: _Action) -> Shortcut:
            return Shortcut(name, label, partial(self.close, LobbyChoice(action, lobby, listing)))

        keys = []
        if listing:
            waiting = listing.status is Status.WAITING and not listing.held
            own = self._own.get(listing.battle, [])
            if not self._watching and (own or waiting):
                label = _("continue") if own and own[-1] in listing.players else _("join")
                keys += [key("enter", label, "play"), key("w", _("watch"), "watch")]
            else:
                keys += [key("enter", _("watch"), "watch"), key("w", "", "watch")]
            if waiting and lobby.bots:
                keys.append(key("b", _("seat a bot"), "bot"))
            if self._guests and guests_away(self._guests, listing):
                keys.append(key("g", _("give a seat back"), "readmit"))
        mine = _("my battles") if self._has_played else ""  # a newcomer needs the room for settings
        keys += [key("n", _("new battle"), "new"), key("m", mine, "mine")]
        keys.append(key("s", _("settings"), "settings"))
        if self.game.guest:  # He has no main menu.
            keys += [key("p", _("puzzles"), "puzzles"), key("d", _("daily"), "daily")]
        return keys

    def repaint(self) -> None:
        """Explains the highlighted battle's marks. With no battle, it speaks of new ones."""
        super().repaint()
        listing = self._battles.get(self._table.chosen or "")
        edited = listing.edited if listing else self._lobby.edited if self._lobby else ()
        lines = [literal(f"! {edited_tables(edited)}", "warn")] if edited else []
        if listing and listing.house_rules:
            mark, ink = ("+ ", "warn") if _unusual(listing) else ("", "dim")
            lines.append(literal(mark + house_rules_notice(listing.house_rules), ink))
        if listing and listing.campaign:
            facts = _("A campaign: {progress}.").format(progress=progress_words(listing.campaign))
            lines.append(literal(facts, "dim"))
        if listing and listing.days:
            lines.append(literal(by_correspondence(listing.days), "dim"))
        if listing and listing.held:
            names = ", ".join(player_name(player.name) for player in listing.held.values())
            lines.append(literal(_("A rematch, held for {names}.").format(names=names), "dim"))
        if listing and listing.locked:
            lines.append(literal("* " + _("It has a password."), "dim"))
        self._details.update(Text("\n").join(lines))

    def on_mount(self) -> None:
        """Starts to follow the server's list."""
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        while True:
            try:
                await self._browse()
            except TROUBLES as trouble:
                self._trouble.update(literal(describe(trouble, self._server.address)))
                self._trouble.display = True
            await asyncio.sleep(1)

    async def _browse(self) -> None:
        async with await self._server.connect() as channel:
            self._show(await channel.ask(Browse(), Lobby))
            while True:
                if isinstance(reply := await channel.receive(), Lobby):
                    self._show(reply)

    def _show(self, lobby: Lobby) -> None:
        self._lobby = lobby
        unfinished = (b for b in lobby.battles if b.status is not Status.FINISHED)
        self._own = {b.battle: sides for b in unfinished if (sides := _own_sides(b))}

        def rank(listing: Listing) -> tuple[bool, bool, int]:
            own = self._own.get(listing.battle, [])
            return not waits_for(listing, own), not own, list(Status).index(listing.status)

        listed = sorted(lobby.battles, key=rank)
        self._battles = {listing.battle: listing for listing in listed}
        self._table.show({b.battle: _cells(b, self._own.get(b.battle, [])) for b in listed})
        self._table.show_header = bool(listed)
        self._empty.update(literal(_("No battles yet. Press n to create one.")))
        self._empty.display, self._trouble.display = not listed, False
        self.repaint()


def guests_away(guests: Guests, listing: Listing) -> dict[Side, Player]:
    """Returns the battle's players who are guests of plain ssh, and are not at it now."""
    seats = listing.players.items()
    return {side: who for side, who in seats if not who.present and guests.home_of(who)}


def _own_sides(listing: Listing) -> list[Side]:
    seats = listing.players | listing.held
    return [side for side, player in seats.items() if _is_own(seat_file(player.key))]


def _is_own(seat: Path) -> bool:
    """The seat of the user's bot is not his to play. A damaged one is, and Enter says its fault."""
    with suppress(FileError):
        return seat.exists() and not read_seat(seat).bot
    return True


def _unusual(listing: Listing) -> bool:
    """Tells whether its house rules are others than a battle has by default."""
    return listing.house_rules not in ((), USUAL_HOUSE_RULES)


def _cells(listing: Listing, own: Sequence[Side]) -> list[Span]:
    marks = "!" * bool(listing.edited) + "+" * _unusual(listing) + "*" * listing.locked
    name = f"{marks} {listing.battle}".strip()
    seats = [_seat(listing, side) for side in Side]
    mission = Span(listing_title(listing))
    return [Span(name, "key" if own else "title"), mission, *seats, _state(listing, own)]


def _seat(listing: Listing, side: Side) -> Span:
    if player := listing.players.get(side):
        return Span(player_name(player.name), f"{side}-text" if player.present else "faint")
    if player := listing.held.get(side):
        return Span(f"({player_name(player.name)})", "faint")
    return Span(_("(free)"), "good")


def _state(listing: Listing, own: Sequence[Side]) -> Span:
    inks = {Status.FINISHED: "dim", Status.WAITING: "good", Status.RUNNING: "text"}
    return Span(
        listing_state(listing, own), "key" if waits_for(listing, own) else inks[listing.status]
    )
