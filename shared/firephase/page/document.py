"""The page as one document: empty for a server to feed, or with a whole battle inside."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from firephase.analysis.review import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.inks import INKS
from firephase.locales import LANGUAGES, _, language, reading
from firephase.page.labels import SIGNS, labels
from firephase.page.steps import Json, StepWriter, setting
from firephase.protocol.chapters import chapters, offsets
from firephase.protocol.log import Log
from firephase.words import mistakes as words
from firephase.words.names import named

_OPENING = '<!doctype html>\n<html data-program="firephase">'

_SCRIPTS = (
    *("dom", "terrain", "counters", "camera", "overlay", "map"),
    *("timeline", "panels", "log", "viewer", "feed", "main"),
)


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
            texts[code] = labels()
    # With no < in it, nobody's text can end the element that holds it.
    common = {"languages": LANGUAGES, "words": texts, "signs": SIGNS}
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
