"""The page's own words, which it is given in every language."""

from firephase import signs
from firephase.locales import _
from firephase.protocol.problems import Problem
from firephase.rules.model.grid import SYMBOLS
from firephase.rules.model.units import Side
from firephase.words.names import side_name, terrain_name

SIGNS = {
    "wounded": signs.WOUNDED,
    "unconscious": signs.UNCONSCIOUS,
    "on_watch": signs.ON_WATCH,
    "veteran": signs.VETERAN,
    "objective": signs.OBJECTIVE,
}
"""The fields of the legend."""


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
        "war": _("War"),
        "review": _("Review"),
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
        "whole": _("Whole map"),
        "earlier": _("Show earlier steps"),
        "gestures": _(
            "Tap a unit to see who it is, or a line of the log to see where it happened. "
            "Drag the map to move it, and pinch to zoom."
        ),
        "legend": _(
            "Steel is blue, in capitals; the Empire is orange, in small letters. A vehicle has "
            "tracks, points the way it faces, and counts its riders. {wounded} is a wound or "
            "damage, {unconscious} unconscious, {on_watch} on watch, {veteran} a veteran, and "
            "{objective} an objective. A ring marks where the last shot fell."
        ),
        "chances": _("Chance to win"),
        "battleChances": _("Chance to win the battle"),
        "toBattle": _("To battle {n} (key {n})"),
        "hash": _("Last hash: {hash}"),
        "days": _("{days}d {hours}h"),
        "rematch": _("Rematch: {battle}"),
        "connecting": _("Connecting…"),
        "offline": _("The link is down. Trying again..."),
        Problem.PASSWORD: _("This server is locked. Ask a player for the link to watch by."),
        Problem.BATTLE_PASSWORD: _("This battle is locked. Ask a player for the link to watch by."),
        Problem.SERVER_FULL: _("The server is full: try again later."),
        Problem.TOO_MANY_ATTEMPTS: _("Too many wrong passwords came from here. Waiting a minute…"),
        Problem.NO_SUCH_BATTLE: _("There is no battle '{battle}'.")
        + " "
        + _("It will open here once it is made."),
        Problem.DAMAGED: _(
            "The battle '{battle}' is damaged on the disk, and is set aside: {cause}."
        ),
    }
