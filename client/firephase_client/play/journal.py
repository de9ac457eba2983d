"""The lines of the log on the screen, told from the end so that a long battle opens at once."""

from collections.abc import Sequence

from firephase.protocol.entries import Entry
from firephase.rules.model.battle import Battle
from firephase.words.digest import digest, entry_digest
from firephase.words.narration import LogLine, Tone


class Journal:
    """The log as lines. It first tells the `recent` entries, each with the state before it."""

    def __init__(
        self, entries: Sequence[Entry] = (), recent: Sequence[tuple[Entry, Battle]] = ()
    ) -> None:
        self.lines = [line for entry, before in recent for line in entry_digest(entry, before)]
        """Only ever added to. Any other change makes a new list."""
        self.chat: list[LogLine] = []  # with what was said before this screen opened
        self.chat_read = 0  # how many of those lines the user has dealt with
        self._untold = entries[: len(entries) - len(recent)]
        if len(self._untold) == 1:  # the opening, which takes no folding
            self.begin_with(self.earlier_lines())

    @property
    def whole(self) -> bool:
        """Whether the lines go back to the battle's start."""
        return not self._untold

    def earlier_lines(self) -> list[LogLine]:
        """Words the entries that are not told yet. It changes nothing, so a thread may do it."""
        return list(digest(self._untold)) if self._untold else []

    def begin_with(self, earlier: list[LogLine]) -> list[LogLine]:
        """Puts the `earlier_lines` first, unless they are told by now, and returns every line."""
        if self._untold:
            self.lines, self._untold = [*earlier, *self.lines], ()
        return self.lines

    def add(self, *lines: LogLine) -> None:
        """Adds lines at the end."""
        self.lines += lines

    def warn(self, text: str) -> None:
        """Adds a line that stands out, and is of this screen and not of the log."""
        self.add(LogLine(text, Tone.HARM))

    def clear(self) -> None:
        """Forgets all that went before."""
        self.lines, self._untold = [], ()
