"""What went wrong between a client and a server, in words."""

import re
from collections import defaultdict

from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.locales.foreign import translated
from firephase.plain import plain
from firephase.protocol.addresses import FINGERPRINT
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import MAX_PLAYER_NAME, Refused
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.battle import Battle
from firephase.rules.model.refusals import Refusal, Why
from firephase.words.refusals import explain
from firephase_client.address import BadAddress, BadKey, KeylessLink, bare_address
from firephase_client.connection.known_servers import PINS, ChangedHostKey
from firephase_client.connection.trust import NewAddress, NewKey, WrongServer, could_be_new_key
from firephase_client.failure import Failure
from firephase_client.seats.seat import seat_file

TROUBLES = (
    ConnectionError,
    Denied,
    BadEntry,
    BadAddress,
    NewAddress,
    WrongServer,
    ChangedHostKey,
    FileError,
    Failure,
)
"""All that `describe` can put into words."""

_LONGEST = 300

_WORDS: dict[str, str] = {
    Problem.VERSION: N_(
        "This client speaks protocol {client}, and the server {server}: update the older one."
    ),
    Problem.PASSWORD: N_("This server needs the right password."),
    Problem.BATTLE_PASSWORD: N_("This battle needs the right password."),
    Problem.TOO_MANY_ATTEMPTS: N_("Too many wrong passwords: wait a minute."),
    Problem.TOO_FAST: N_("Too many messages, too fast."),
    Problem.TOO_MANY_BATTLES: N_("Too many new battles from your address: try again later."),
    Problem.SERVER_FULL: N_("The server is full: try again later."),
    Problem.BAD_NAME: N_(
        "A name has 1 to {longest} printable characters, with no space at its ends."
    ),
    Problem.BAD_CHAT: N_("Chat takes a line a second, of up to {longest} characters."),
    Problem.NO_SUCH_BATTLE: N_("There is no battle '{battle}'."),
    Problem.BATTLE_EXISTS: N_("There is a battle '{battle}' already."),
    Problem.BATTLE_FULL: N_(
        "The battle '{battle}' is full: both seats are taken. You can watch it."
    ),
    Problem.SIDE_TAKEN: N_("That side is taken. The other one is free."),
    Problem.SEAT_HELD: N_("This is a rematch, held for {names}. You can watch it."),
    Problem.SEAT_MOVED: N_("Your seat was taken over from another terminal."),
    Problem.NO_BOT: N_("The server has no bot to spare."),
    Problem.SPECTATOR: N_("A spectator gives no orders."),
    Problem.NOT_BEGUN: N_("The other seat is still empty."),
    Problem.BEGUN: N_("Somebody has joined '{battle}', so it cannot be withdrawn."),
    Problem.STALE: N_("The battle moved on before that order arrived. Look, and give it again."),
    Problem.DICE_PENDING: N_("The last order still waits for its dice."),
    Problem.NOT_GONE: N_("Your opponent's time has not run out."),
    Problem.TOO_MANY_UNDOS: N_("Too many moves were taken back in this phase."),
    Problem.TOO_MANY_ORDERS: N_("This battle is too long. Phases can still be ended."),
    Problem.STORAGE: N_("The server cannot use its disk ({cause}). Nothing was changed."),
    Problem.STORE_BUSY: N_(
        "Another program is writing to the saved battles. Nothing was changed: try again."
    ),
    Problem.OPEN_ELSEWHERE: N_(
        "The battle '{battle}' is open in another window. Close it there first."
    ),
    Problem.DAMAGED: N_("The battle '{battle}' is damaged on the disk, and is set aside: {cause}."),
    "offline": N_("The link to the server is down."),
}


def refusal_words(refused: Refused, battle: Battle | None = None) -> str:
    """A server's own words are used only where we have none, and are never trusted."""
    if battle and refused.code in list(Why):
        refusal = Refusal(Why(refused.code))
        refusal.details = refused.details
        return explain(refusal, battle)[:_LONGEST]
    details = defaultdict(lambda: "?", refused.details)
    details["cause"] = translated(details["cause"])
    known = _WORDS.get(refused.code)
    if refused.code == Problem.BAD_NAME and "character" in details:
        known = N_("A name cannot hold the character {character}.")
    return plain((_(known).format_map(details) if known else refused.message)[:_LONGEST])


def describe(trouble: BaseException, address: str = "") -> str:
    """One of the `TROUBLES` as a sentence. `address` is the server's."""
    match trouble:
        case Denied():
            return refusal_words(trouble.refused)
        case NewKey():
            words = _(
                "Your seat in {battle} belongs to the key {owner}, and you have given {identity} "
                "for {address}. Say yes only if its host has told you himself that he lost the "
                "old key: whoever has the new one will get your seats there."
            )
            seat = trouble.seat
            return plain(words.format(**vars(trouble), battle=seat.battle, owner=seat.server))
        case NewAddress():
            words = _(
                "You took your seat in {battle} at {old}, not at {address}. "
                "Whoever gets its token can play in your place."
            )
            seat, old = trouble.seat, trouble.seat.address or _("this computer")
            return plain(words.format(battle=seat.battle, old=old, address=trouble.address))
        case WrongServer():
            return plain(_wrong_server(trouble))
        case ChangedHostKey():
            return plain(_changed_key(trouble))
        case BadEntry():
            words = _("The server's log cannot be trusted, so play stops here: {cause}")
        case BadKey():
            words = _(
                "'{cause}' is not one whole key, so nothing was sent. "
                "Copy it again: it is SHA256: and 43 characters."
            )
        case KeylessLink():
            words = _(
                "The key cannot be checked at {cause}, so nothing was sent. "
                "Give host:port with the key, or this address without it."
            )
        case BadAddress():
            words = _(
                "'{cause}' is not an address. Type host, host:port, [::1]:port or ssh://host:port."
            )
        case ConnectionError():
            words = _(
                "Cannot reach {address}: {cause}. Check the address, and that the server runs."
            )
        case _:
            words = "{cause}"
    cause = translated(str(trouble))
    return plain(words.format(address=bare_address(address), cause=cause))


def _changed_key(changed: ChangedHostKey) -> str:
    if not changed.pinned:
        words = _(
            "The server at {address} has the key {fingerprint}, and not {expected}, which was "
            "given for it. Somebody else may be answering there, so nothing was sent. "
            "Ask its host for his invitation again."
        )
    else:
        words = _(
            "The host key of {address} has changed, so nothing was sent. Another server may have "
            "that address now, its host may have lost his key, or somebody may be posing as him. "
            "It was {expected} and is now {fingerprint}. If the host confirms the new one, "
            'paste the "Host key" line of his invitation as the address, '
            "or delete this server's line in {file}"
        )
    return words.format(**vars(changed), file=PINS.path)


def _wrong_server(wrong: WrongServer) -> str:
    seat = wrong.seat
    if not all(re.fullmatch(FINGERPRINT, each) for each in (wrong.identity, wrong.owner)):
        words = _(
            "Your seat in {battle} was taken at {old}, and {address} cannot prove to be the same "
            "server, so its token was not sent. Join at {old}."
        )
    elif could_be_new_key(seat, wrong.address, wrong.identity):
        words = _(
            "Your seat in {battle} belongs to the key {owner}, and {address} now has {identity}, "
            "so its token was not sent: somebody may be posing as your host. If he confirms the "
            'new key, paste the "Host key" line of his invitation as the address.'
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
    return words.format(**vars(wrong), battle=seat.battle, old=seat.address, file=file)


def name_fault(name: str) -> str:
    """Why a server would refuse this name for a player, or nothing."""
    try:
        require_name(name, MAX_PLAYER_NAME)
    except Denied as denied:
        return describe(denied)
    return ""
