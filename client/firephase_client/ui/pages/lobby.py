"""A server's battles, kept up to date."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.messages import Browse, Listing, Lobby, Status
from firephase.rules.units import Side
from firephase.words.names import named, player_name, side_name
from firephase_client.connection.link import Server
from firephase_client.connection.seats import has_seat
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.choosing import Highlight
from firephase_client.ui.pages.page import Page
from firephase_client.ui.text import Line, Span, pad, paragraph


class Wish(NamedTuple):
    action: str  # new, play, watch, bot or settings
    lobby: Lobby
    listing: Listing | None = None


class LobbyPage(Page[Wish | None]):
    def __init__(self, server: Server, name: str, notes: Sequence[str], *, watching: bool) -> None:
        super().__init__()
        self._server, self._player, self._notes, self._watching = server, name, notes, watching
        self._lobby: Lobby | None = None
        self._battles: list[Listing] = []
        self._own: set[str] = set()
        self._trouble = ""
        self._highlight = Highlight()

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def heading(self) -> Line:
        where = "" if self.game.guest else plain(self._server.address)
        you = _("You are {name}").format(name=plain(self._player))
        return [Span(_("Lobby"), "bar title"), Span(f"  {where}  {you}", "bar")]

    def body(self, width: int, height: int) -> list[Line]:
        lines = [line for note in self._notes for line in paragraph(note, width, "good")]
        if self._trouble:
            lines += paragraph(self._trouble, width, "alert")
        lines += [[]] if lines else []
        if not self._battles:
            empty = _("No battles yet. Press n to create one.") if self._lobby else _("Connecting…")
            return [*lines, [Span(empty, "dim")]]
        titles = (_("Battle"), _("Mission"), *map(side_name, Side), _("State"))
        lines.append([Span("  "), *_columns([Span(text, "dim") for text in titles], width - 2)])
        rows = [_columns(self._cells(listing), width - 2) for listing in self._battles]
        return lines + self._highlight.draw(rows, width, height - len(lines))

    def offers(self) -> list[Offer]:
        leave = Offer("escape", _("leave"), partial(self.close, None))
        if not (lobby := self._lobby):
            return [leave]
        listing = self._chosen

        def offer(key: str, label: str, action: str) -> Offer:
            return Offer(key, label, partial(self.close, Wish(action, lobby, listing)))

        offers = []
        if listing:
            waiting = listing.status is Status.WAITING
            if not self._watching and (listing.battle in self._own or waiting):
                label = _("continue") if listing.battle in self._own else _("join")
                offers += [offer("enter", label, "play"), offer("w", _("watch"), "watch")]
            else:
                offers += [offer("enter", _("watch"), "watch"), offer("w", "", "watch")]
            if waiting and lobby.bots:
                offers.append(offer("b", _("seat a bot"), "bot"))
        return [
            *offers,
            offer("n", _("new battle"), "new"),
            offer("s", _("settings"), "settings"),
            leave,
        ]

    def handle(self, press: str) -> None:
        super().handle(self._highlight.move(press, len(self._battles), at_once=False))

    @property
    def _chosen(self) -> Listing | None:
        return next(iter(self._battles[self._highlight.index :]), None)

    def _cells(self, listing: Listing) -> list[Span]:
        name = plain(listing.battle) + (" *" if listing.locked else "")
        seats = [
            Span(player_name(player.name), f"{side}-text" if player.present else "faint")
            if (player := listing.players.get(side))
            else Span(_("(free)"), "good")
            for side in Side
        ]
        own = listing.battle in self._own
        return [
            Span(name, "key" if own else "title"),
            Span(named(listing.mission)),
            *seats,
            _state(listing),
        ]

    async def _follow(self) -> None:
        while True:
            try:
                await self._browse()
            except TROUBLES as trouble:
                self._trouble = describe(trouble, self._server.address)
                self.repaint()
            await asyncio.sleep(1)

    async def _browse(self) -> None:
        channel = await self._server.connect()
        try:
            self._show(await channel.ask(Browse(), Lobby))
            while True:
                if isinstance(reply := await channel.receive(), Lobby):
                    self._show(reply)
        finally:
            await channel.close()

    def _show(self, lobby: Lobby) -> None:
        """The highlight stays on its battle, so that a list that shifts never misleads a key."""
        chosen = self._chosen
        self._lobby, self._trouble = lobby, ""
        self._own = {
            b.battle for b in lobby.battles if b.status is not Status.FINISHED and has_seat(b)
        }
        order = list(Status)
        self._battles = sorted(
            lobby.battles, key=lambda b: (b.battle not in self._own, order.index(b.status))
        )
        names = [listing.battle for listing in self._battles]
        self._highlight.index = (
            names.index(chosen.battle) if chosen and chosen.battle in names else 0
        )
        self.repaint()


def _state(listing: Listing) -> Span:
    if listing.status is Status.FINISHED:
        winner = listing.winner
        return Span(_("{side} won").format(side=side_name(winner)) if winner else _("drawn"), "dim")
    clock = f" {listing.clock / 60:.3g}'" if listing.clock else ""
    if listing.status is Status.WAITING:
        return Span(_("waiting") + clock, "good")
    return Span(_("turn {turn}/{turns}").format(turn=listing.turn, turns=listing.turns) + clock)


def _columns(cells: list[Span], width: int) -> Line:
    shares = (0.2, 0.26, 0.17, 0.17, 0.2)
    return [
        cell._replace(text=pad(cell.text, int(min(width, 130) * share) - 1) + " ")
        for cell, share in zip(cells, shares, strict=True)
    ]
