"""The page as one document: empty for a server to feed, or with a whole battle inside."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from firephase import signs
from firephase.analysis.review import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.inks import INKS
from firephase.locales import LANGUAGES, _, language, reading
from firephase.page.steps import Json, StepWriter, setting
from firephase.protocol.chapters import chapters, offsets
from firephase.protocol.log import Log
from firephase.protocol.problems import Problem
from firephase.rules.model.grid import SYMBOLS
from firephase.rules.model.units import Side
from firephase.words import mistakes as words
from firephase.words.names import named, side_name, terrain_name

_OPENING = '<!doctype html>\n<html data-program="firephase">'

_SCRIPTS = (
    *("dom", "terrain", "counters", "camera", "overlay", "map"),
    *("timeline", "panels", "log", "viewer", "feed", "main"),
)

_SIGNS = {
    "wounded": signs.WOUNDED,
    "unconscious": signs.UNCONSCIOUS,
    "on_watch": signs.ON_WATCH,
    "veteran": signs.VETERAN,
    "objective": signs.OBJECTIVE,
}
"""The fields of the legend."""


def live_page() -> str:
    """Returns the document that a server sends. Serve it under `policy(live=True)`."""
    return _document({}, live=True)


def replay_page(log: Log) -> str:
    """Returns a document that needs no server.

    It has the win chances and the review of each battle that may be reviewed.
    """
    battles = zip(chapters(log), offsets(log), strict=True) if log.battle.war else [(log, 0)]
    reviews = [(Analysis(one).finished(), offset) for one, offset in battles if may_review(one)]
    replay = {}
    for code in LANGUAGES:
        with reading(code):
            steps = StepWriter(log.entries[0])
            shown = [steps.first(), *filter(None, map(steps.add, log.entries[1:]))]
            told = [part for review in reviews for part in _sections(*review)]
            replay[code] = {"setting": setting(log), "steps": shown, "review": told}
    rounded = [(offset + n, round(steels, 3)) for one, offset in reviews for n, steels in one.graph]
    data = {"replay": replay, "chances": rounded, "hash": log.last.hash, "language": language()}
    return _document(data, live=False)


def _sections(analysis: Analysis, offset: int) -> Iterator[tuple[str, Sequence[str], list[Json]]]:
    """Yields each title, sentences and rows. A mistake's row has its reason and its entry."""
    yield named(analysis.log.start.scenario.name), words.verdict_words(analysis), []
    for side in (analysis.pupil, analysis.pupil.enemy):
        title, luck, play, rows = words.account_words(analysis, side)
        yield title, (luck, play), [{"figure": row.figure, "words": row.words} for row in rows]
    mistakes: list[Json] = [
        {
            "figure": "!",
            "words": f"{words.heading(mistake)}: {words.kind_name(mistake.kind)}",
            "entry": offset + mistake.orders[-1].done,
            "why": f"{words.reason(mistake)} {words.better_words(mistake)}.",
        }
        for mistake in analysis.mistakes
    ]
    if mistakes:
        yield _("Costliest decisions"), (), mistakes


def is_replay_page(file: Path) -> bool:
    """Returns whether the file begins as ours do. Raises `OSError`."""
    with file.open("rb") as opened:
        return opened.read(len(_OPENING)) == _OPENING.encode()


def policy(*, live: bool) -> str:
    """Returns the content security policy: the page's own script, style and, if `live`, feed."""
    return "; ".join(
        (
            "default-src 'none'",
            f"script-src {_digest(_script())}",
            f"style-src {_digest(_style())}",
            "img-src data:",
            "connect-src 'self'" if live else "connect-src 'none'",
            "base-uri 'none'",
            "form-action 'none'",
            "require-trusted-types-for 'script'",
        )
    )


def as_json(value: object) -> str:
    """Returns the value as JSON with no spaces."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _document(data: Json, *, live: bool) -> str:
    texts = {}
    for code in LANGUAGES:
        with reading(code):
            texts[code] = _labels()
    # With no < in it, nobody's text can end the element that holds it.
    common = {"languages": LANGUAGES, "words": texts, "signs": _SIGNS}
    inert = as_json(data | common).replace("<", "\\u003c")
    return (
        f'{_OPENING}\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy(live=live)}">\n'
        f"<style>{_style()}</style>\n{_static('page.html')}"
        f'<script type="application/json" id="data">{inert}</script>\n'
        f'<script type="module">{_script()}</script>\n</body>\n</html>\n'
    )


def _script() -> str:
    return "\n".join(_static(f"{name}.js") for name in _SCRIPTS)


def _style() -> str:
    """Returns the stylesheet, after those of the terminal's colours that it uses."""
    sheet = _static("page.css")
    colours = {
        f"--{name}{'-on' if on else ''}": colour
        for name, (true_colour, *_poorer) in INKS.items()
        for on, colour in re.findall(r"(on )?(#\w{6})", true_colour)
    }
    used = "".join(f"{name}:{colour};" for name, colour in colours.items() if f"({name})" in sheet)
    return f":root{{{used}}}\n{sheet}"


@cache
def _static(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _labels() -> dict[str, str]:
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
