"""The page's own words, which it is given in every language."""

from firephase.locales import _
from firephase.protocol.problems import Problem
from firephase.rules.model.grid import SYMBOLS
from firephase.rules.model.units import Side
from firephase.words.names import side_name, terrain_name


def labels() -> dict[str, str]:
    """Returns the words by the names that the page's markup and scripts use."""
    return {
        **{side.value: side_name(side) for side in Side},
        **{f"ground {symbol}": terrain_name(terrain) for symbol, terrain in SYMBOLS.items()},
        "battles": _("Battles"),
        "noBattles": _("No battles yet. They will appear here as they are made."),
        "free": _("(free)"),
        "away": _("away"),
        "locked": _("password"),
        "language": _("Language"),
        "map": _("The map. The Forces tab lists every unit on it."),
        "log": _("Log"),
        "forces": _("Forces"),
        "mission": _("Mission"),
        "chat": _("Chat"),
        "noChat": _("Nobody has said anything."),
        "start": _("To the start"),
        "turnBack": _("A turn back"),
        "back": _("A step back"),
        "play": _("Play or pause"),
        "on": _("A step on"),
        "turnOn": _("A turn on"),
        "end": _("To the end"),
        "step": _("Step"),
        "live": _("Live"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "keys": _(
            "Keys: ← and → step, with Shift by a turn. Home and End go to either end, "
            "Space plays, and + and − zoom."
        ),
        "legend": _(
            "Steel has square counters and capitals, the Empire round ones and small letters. "
            "A vehicle points the way it faces. Dots are wounds or damage, a number counts "
            "riders, and a dashed ring is a unit on watch. "
            "A pale one is unconscious or has no crew."
        ),
        "chances": _("Chance to win"),
        "hash": _("Last hash: {hash}"),
        "days": _("{days}d {hours}h"),
        "rematch": _("Rematch: {battle}"),
        "connecting": _("Connecting…"),
        "offline": _("The link is down. Trying again..."),
        Problem.PASSWORD: _("This server is locked. Ask a player for the link to watch by."),
        Problem.BATTLE_PASSWORD: _("This battle is locked. Ask a player for the link to watch by."),
        Problem.SERVER_FULL: _("The server is full: try again later."),
        Problem.NO_SUCH_BATTLE: _("There is no battle '{battle}'."),
        Problem.DAMAGED: _(
            "The battle '{battle}' is damaged on the disk, and is set aside: {cause}."
        ),
    }
