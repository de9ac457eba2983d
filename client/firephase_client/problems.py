"""What went wrong between a client and a server, in words."""

from collections import defaultdict

from firephase.files.text import FileError
from firephase.locales import N_, _
from firephase.locales.foreign import cause_among, translated
from firephase.plain import plain
from firephase.protocol.log import BadEntry
from firephase.protocol.messages import MAX_PLAYER_NAME, Refused
from firephase.protocol.names import require_name
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.battle import Battle
from firephase.rules.model.refusals import Refusal, Why
from firephase.words.refusals import explain
from firephase_client.address import bare_address
from firephase_client.failure import Failure

TROUBLES = (ConnectionError, Denied, BadEntry, FileError, Failure)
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
    details["cause"] = cause_among(details)
    known = _WORDS.get(refused.code)
    if refused.code == Problem.BAD_NAME and "character" in details:
        known = N_("A name cannot hold the character {character}.")
    return plain((_(known).format_map(details) if known else refused.message)[:_LONGEST])


def describe(trouble: BaseException, address: str = "") -> str:
    """One of the `TROUBLES` as a sentence. `address` is the server's."""
    match trouble:
        case Denied():
            return refusal_words(trouble.refused)
        case BadEntry():
            words = _("The server's log cannot be trusted, so play stops here: {cause}")
        case ConnectionError():
            words = _(
                "Cannot reach {address}: {cause}. Check the address, and that the server runs."
            )
        case FileError():  # A store's cause is in English.
            cause = translated(trouble.cause)
            return plain(str(FileError(trouble.file, trouble.place, cause, trouble.line)))
        case _:
            words = "{cause}"
    return plain(words.format(address=bare_address(address), cause=trouble))


def name_fault(name: str) -> str:
    """Why a server would refuse this name for a player, or nothing."""
    try:
        require_name(name, MAX_PLAYER_NAME)
    except Denied as denied:
        return describe(denied)
    return ""
