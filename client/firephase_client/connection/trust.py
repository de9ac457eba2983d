"""Which server may answer at an address, and which may be given a seat's token.

A server's identity is the fingerprint of its key. Behind wss:// it is the name that an authority
vouches for, since each renewal changes that key. Plain ws:// proves none.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.protocol.addresses import FINGERPRINT
from firephase.protocol.shares import fingerprint
from firephase_client.address import BadAddress, host_and_port, same_address, server_url
from firephase_client.connection.known_servers import PINS, ChangedHostKey, pin, pinned_keys
from firephase_client.failure import Failure
from firephase_client.seats.seat import Seat, open_seats, read_seat, seat_file


class WrongServer(Failure):
    """A seat's token was about to go to a server that has not proved to be the seat's own."""

    def __init__(self, seat: Seat, owner: str, address: str, identity: str) -> None:
        if not _are_keys(identity, owner):
            words = _(
                "Your seat in {battle} was taken at {old}, and {address} cannot prove to be the "
                "same server, so its token was not sent. Join at {old}."
            )
        elif _could_be_new_key(seat, address, identity):
            words = _(
                "Your seat in {battle} belongs to the key {owner}, and {address} now has "
                "{identity}, so its token was not sent: somebody may be posing as your host. If he "
                'confirms the new key, paste the "Host key" line of his invitation as the address.'
            )
        else:
            words = _(
                "Your seat in {battle} belongs to the server {owner}, last seen at {old}. "
                "The one at {address} is {identity}, so its token was not sent: somebody may be "
                "posing as your host. If he has lost his key, he can put it back from a backup. If "
                "he confirms the new one, join at {old}#{identity}, or, if he has moved too, write "
                "it in place of the old in {file}"
            )
        file = seat_file(seat.key) if seat.server else PINS.path
        old = {"battle": seat.battle, "old": seat.address, "owner": owner, "file": file}
        super().__init__(words.format(address=address, identity=identity, **old))


class NewAddress(Failure):
    """A seat that knows no key yet is wanted at another address. Only its owner can judge that."""

    words = N_(
        "You took your seat in {battle} at {old}, not at {address}. "
        "Whoever gets its token can play in your place."
    )

    def __init__(self, seat: Seat, address: str, identity: str) -> None:
        taken_at = seat.address or _("this computer")
        old = {"battle": seat.battle, "old": taken_at, "owner": seat.server}
        super().__init__(_(self.words).format(address=address, identity=identity, **old))
        self.seat, self.address, self.identity = seat, address, identity

    def approve(self) -> None:
        """Gives the seat to that server from now on. Raises `FileError`."""
        self.seat.move(self.address, self.identity)


class NewKey(NewAddress):
    """The user has pasted a new key for the seat's own host. Only he can judge that."""

    words = N_(
        "Your seat in {battle} belongs to the key {owner}, and you have given {identity} "
        "for {address}. Say yes only if its host has told you himself that he lost the "
        "old key: whoever has the new one will get your seats there."
    )

    def approve(self) -> None:
        """Gives the new key all of the old one's seats at that host. Raises `FileError`."""
        for seat in (self.seat, *open_seats()):
            if seat.server == self.seat.server and _same_host(seat.address, self.address):
                seat.move(self.address, self.identity)


class KeyCheck:
    """Judges the key that answers at an address. After the first link, only that key will do.

    A key that the user has `given` replaces a pinned one. Anybody can announce a key, so one that
    is `announced` counts only at a first visit.
    """

    def __init__(self, address: str, given: str | None, announced: str | None) -> None:
        self._address, self._given, self._announced = address, given, announced
        self._met: str | None = None

    def require(self, key: str) -> None:
        """Pins the key if it may answer here. Raises `ChangedHostKey`."""
        if key == self._met:
            return
        pinned = pinned_keys(host := host_and_port(self._address))
        sure = self._met or self._given
        expected = [sure] if sure else pinned or [self._announced or key]
        if key not in expected:
            was_pinned = expected[0] != self._given and expected[0] in (self._met, *pinned)
            raise ChangedHostKey(self._address, key, expected[0], pinned=was_pinned)
        if key not in pinned:
            pin(host, key)
        self._met = key


def vouched_name(url: str) -> str:
    """Returns the identity of the server at a wss:// URL."""
    return f"wss://{urlsplit(url).hostname}"


def release_token(
    token: str, address: str, identity: str, *, own: bool, given: bool = False
) -> None:
    """Raises `WrongServer` or `NewAddress`, unless the token may go to the server at `address`.

    Any server can list a battle's name and a seat's key as its own, so only its `identity` counts.
    The seat then notes both. A server that is the user's `own` needs no proof. If he has `given`
    the identity himself, for the host that the seat was taken at, he is asked instead of refused.
    """
    if not (path := seat_file(fingerprint(token))).exists():
        return  # it is not kept, so it has only ever been at this server
    if own and not identity:
        return
    seat = read_seat(path)
    if not own:
        owners = _owners(seat)
        if owners and identity not in owners:
            if given and _could_be_new_key(seat, address, identity):
                raise NewKey(seat, address, identity)
            raise WrongServer(seat, owners[0], address, identity)
        if not (owners or same_address(seat.address, address)):
            raise NewAddress(seat, address, identity)
    seat.move(address, identity)


def _could_be_new_key(seat: Seat, address: str, identity: str) -> bool:
    """Returns whether this looks like the seat's own host with a new key, as no stranger does."""
    return _are_keys(seat.server, identity) and _same_host(seat.address, address)


def _are_keys(*identities: str) -> bool:
    return all(re.fullmatch(FINGERPRINT, each) for each in identities)


def _same_host(one: str, other: str) -> bool:
    """An invitation's key comes with the game's port, which a seat taken over SSH does not know."""
    with suppress(BadAddress):
        first, second = urlsplit(server_url(one)), urlsplit(server_url(other))
        if first.scheme != second.scheme:
            return first.hostname == second.hostname
    return same_address(one, other)


def seats_at(address: str, identity: str) -> Iterator[Seat]:
    """Yields this user's unfinished seats whose tokens may go to this server with no question."""
    for seat in open_seats():
        owners = _owners(seat)
        if identity in owners if owners else same_address(seat.address, address):
            yield seat


def follow_server(address: str, identity: str) -> None:
    """Tells the seats of this server its address, so that My battles finds them all there."""
    for seat in open_seats() if identity else ():
        if seat.server == identity:
            with suppress(FileError):  # it is said when that seat is played
                seat.move(address, identity)


def _owners(seat: Seat) -> list[str]:
    """A seat with no identity yet takes that of its own address, if that is known."""
    if seat.server:
        return [seat.server]
    with suppress(BadAddress):
        url = server_url(seat.address)
        if url.startswith("wss:"):
            return [vouched_name(url)]
        if not url.startswith("ws:"):
            return pinned_keys(host_and_port(url))
    return []
