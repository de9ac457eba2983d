"""What went wrong between a client and a server, in words."""

from collections import defaultdict

from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.locales.foreign import translated
from firephase.plain import plain
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import MAX_PLAYER_NAME, Refused
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem
from firephase.rules.battle import Battle
from firephase.rules.refusals import Refusal, Why
from firephase.words.refusals import explain
from firephase_client.connection.address import BadAddress
from firephase_client.connection.host_keys import ChangedHostKey, NewHostKey, pins_file
from firephase_client.connection.seats import NewAddress

TROUBLES = (
    ConnectionError,
    Denied,
    BadEntry,
    BadAddress,
    NewAddress,
    NewHostKey,
    ChangedHostKey,
    FileError,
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
    Problem.DAMAGED: N_("The battle '{battle}' is damaged on the disk, and is set aside: {cause}."),
    "offline": N_("The link to the server is down."),
}
_CAUSES = (N_("no answer"), N_("the connection was closed"))  # those that are raised in English


def refusal_words(refused: Refused, battle: Battle | None = None) -> str:
    """A server's own words are used only where we have none, and are never trusted."""
    if battle and refused.code in list(Why):
        refusal = Refusal(Why(refused.code))
        refusal.details = refused.details
        return explain(refusal, battle)[:_LONGEST]
    details = defaultdict(lambda: "?", refused.details)
    details["cause"] = translated(details["cause"])
    known = _WORDS.get(refused.code)
    return plain((_(known).format_map(details) if known else refused.message)[:_LONGEST])


def describe(trouble: BaseException, address: str = "") -> str:
    """One of the `TROUBLES` as a sentence. `address` is the server's."""
    match trouble:
        case Denied():
            return refusal_words(trouble.refused)
        case NewAddress():
            words = _(
                "You took your seat in {battle} at {old}, not at {address}. "
                "Whoever gets its token can play in your place."
            )
            seat, old = trouble.seat, trouble.seat.address or _("this computer")
            return plain(words.format(battle=seat.battle, old=old, address=trouble.address))
        case NewHostKey():
            words = _("This is your first visit to {host}. Its host key is {fingerprint}")
            return plain(words.format(host=trouble.host, fingerprint=trouble.fingerprint))
        case ChangedHostKey():
            words = _(
                "The host key of {host} has changed, so somebody else may be answering there. "
                "It was {pinned} and is now {fingerprint}. "
                "If its host confirms the new one, delete the line for {host} in {file}"
            )
            return plain(words.format(**vars(trouble), file=pins_file()))
        case BadEntry():
            words = _("The server's log cannot be trusted, so play stops here: {cause}")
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
    cause = _(str(trouble)) if str(trouble) in _CAUSES else str(trouble)
    return plain(words.format(address=address, cause=cause))


def name_fault(name: str) -> str:
    """Why a server would refuse this name for a player, or nothing."""
    try:
        require_name(name, MAX_PLAYER_NAME)
    except Denied as denied:
        return describe(denied)
    return ""
