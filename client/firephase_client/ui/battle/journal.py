"""The log, as it is drawn."""

from collections.abc import Iterable, Sequence

from firephase.words import narration
from firephase.words.narration import Tone
from firephase_client.ui.text import Line, paragraph

_INKS = {Tone.DICE: "dim", Tone.HARM: "warn", Tone.CHAT: "chat"}


def log_lines(lines: Iterable[narration.Line], width: int) -> list[Line]:
    return [row for line in lines for row in paragraph(line.text, width, _ink(line), hang=4)]


class Journal:
    """The end of the log, or as far back as the reader has scrolled."""

    def __init__(self) -> None:
        self._end: int | None = None  # None: it follows the log as it grows

    def scroll(self, by: int, count: int) -> None:
        end = max(1, (self._end or count) + by)
        self._end = end if end < count else None

    def to_end(self) -> None:
        self._end = None

    def draw(self, lines: Sequence[narration.Line], width: int, height: int) -> list[Line]:
        end = self._end or len(lines)
        return log_lines(lines[max(0, end - height) : end], width)[-height:]


def _ink(line: narration.Line) -> str:
    side = f"{line.side}-text" if line.side else "text"
    return f"title {side}" if line.tone is Tone.HEADING else _INKS.get(line.tone, side)
