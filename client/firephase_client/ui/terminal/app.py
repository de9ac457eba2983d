"""An app that copes with its terminal: a small window, few colours, quitting and faults."""

import textwrap
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Size

from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase_client.keys import hotkey
from firephase_client.ui.palette import detect_palette, use_palette
from firephase_client.ui.terminal.encoding import has_frames, terminal_encoding
from firephase_client.ui.terminal.patches import PatchedApp
from firephase_client.ui.terminal.signals import suspend
from firephase_client.user.home import home
from firephase_client.user.settings import PALETTES, Settings


class FewerColours(LineFilter):
    """Turns each colour into the nearest one of a smaller set, or with no set removes it."""

    def __init__(self, system: ColorSystem | None) -> None:
        super().__init__()
        self._system = system

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _within(style, self._system), control)
            for text, style, control in segments
        ]


FILTERS: dict[str, list[LineFilter]] = {
    "truecolor": [],
    "256": [FewerColours(ColorSystem.EIGHT_BIT)],
    "16": [FewerColours(ColorSystem.STANDARD)],
    "mono": [FewerColours(None)],
}
"""By palette."""


def _within(style: Style, system: ColorSystem | None) -> Style:
    if system is None:
        return style + Style(color="default", bgcolor="default")
    ink, ground = (colour and colour.downgrade(system) for colour in (style.color, style.bgcolor))
    return style + Style.from_color(ink, ground)


SMALLEST = Size(80, 24)
"""No screen is ever told of a smaller window."""

_MOST_REPORTED = 1024 * 1024  # bytes of crash.log, past which it starts anew
_CLEAR = "\x1b[0m\x1b[2J\x1b[H"
_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class TerminalApp(PatchedApp, inherit_bindings=False):
    """The app's dealings with its terminal. A `guest` learns no path, and stops no process."""

    ENABLE_COMMAND_PALETTE = False  # its screenshot command would write files on an SSH host
    ALLOW_SELECT = False

    def __init__(self, settings: Settings, *, force_ascii: bool, guest: bool) -> None:
        super().__init__(ansi_color=True)
        self.settings, self.guest = settings, guest
        self.exit_message = ""  # why it ended, if something went wrong
        self.may_exit: Callable[[], Awaitable[bool]] | None = None  # Ctrl+Q asks it first
        self.too_small = self._asking_to_exit = False
        self._window_title = ""
        self._frames_held = ExitStack()
        self._detected_palette = detect_palette()
        self._must_be_ascii = force_ascii or not has_frames(terminal_encoding())
        self.animation_level = "none"  # of Textual's widgets: each frame costs a slow link
        use_palette(self, self.palette)

    @property
    def palette(self) -> str:
        """The one in the settings, or else the terminal's. NO_COLOR goes before both."""
        chosen = self.settings.palette
        return chosen if chosen in PALETTES and not self.no_color else self._detected_palette

    @property
    def ascii(self) -> bool:
        """Whether the command line, the encoding or the settings ask for ASCII frames."""
        return self._must_be_ascii or self.settings.ascii

    def restyle(self) -> None:
        """Draws every screen anew, after the settings have changed."""
        use_palette(self, self.palette)
        for screen in self.screen_stack:
            screen.query("*").refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The palette alone limits the colours, whatever TERM says."""
        return FILTERS[self.palette]

    async def on_event(self, event: events.Event) -> None:
        """Sizes and fresh input pass through here before any screen has them."""
        if isinstance(event, events.Resize):
            self._mind_size(event.size)
            size = Size(*map(max, event.size, SMALLEST))
            await super().on_event(events.Resize(size, size))
        elif event.is_forwarded or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        else:
            match isinstance(event, events.Key) and hotkey(event.key, event.character):
                case "ctrl+q" | "ctrl+c" if self.too_small:  # a question would not be seen
                    self.exit()
                case "ctrl+q" | "ctrl+c":
                    self.request_exit()
                case "ctrl+z":
                    if not self.guest:
                        suspend(self)
                case _ if not self.too_small:
                    await self.take_input(event)

    async def take_input(self, event: events.Event) -> None:
        """Hands a key, a paste or the mouse to the screen."""
        await super().on_event(event)

    def request_exit(self) -> None:
        """A second Ctrl+Q, while the question is open, is a yes."""

        async def ask(may_exit: Callable[[], Awaitable[bool]]) -> None:
            if await may_exit():
                self.exit()
            self._asking_to_exit = False

        if self.may_exit and not self._asking_to_exit:
            self._asking_to_exit = True
            self.run_worker(ask(self.may_exit))
        else:
            self.exit()

    @contextmanager
    def asking_before_exit(self, question: Callable[[], Awaitable[bool]]) -> Iterator[None]:
        """While this lasts, Ctrl+Q needs a yes to `question`, and then to any earlier one."""
        earlier = self.may_exit

        async def both() -> bool:
            return await question() and (not earlier or await earlier())

        self.may_exit = both
        try:
            yield
        finally:
            self.may_exit = earlier

    def name_window(self, title: str) -> None:
        """Sets the window's title, or with none gives back the one that it had."""
        if title != self._window_title:
            saving = "" if self._window_title else _PUSH_TITLE
            # A terminal that cannot give a title back is at least left with none of ours.
            self.write(f"{saving}\x1b]2;{title}\x1b\\" + ("" if title else _POP_TITLE))
            self._window_title = title

    def on_unmount(self) -> None:
        """Gives the window its title back."""
        self.name_window("")

    def panic(self, *renderables: RenderableType) -> None:
        """Ends the game after a fault, with the report in a file and none of it on the screen."""
        self.exit_message = _("The game hit a fault of its own. The battle is saved.")
        report = home() / "crash.log"
        try:
            report.parent.mkdir(parents=True, exist_ok=True)
            # Earlier reports stay, up to a size: an SSH guest's are on the host's disk.
            full = report.exists() and report.stat().st_size > _MOST_REPORTED
            with report.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
                Console(file=file, markup=False, emoji=False, soft_wrap=True).print(*renderables)
            details = _("The details are in {file}.").format(file=report)
        except OSError as error:
            words = _("The details could not be written to {file}: {cause}")
            details = words.format(file=report, cause=system_cause(error))
        if not self.guest:
            self.exit_message += f" {details}"
        super().panic()

    def _mind_size(self, size: Size) -> None:
        """In a small window the screens go on unseen, and a notice stands in their place."""
        was_small = self.too_small
        self.too_small = size.width < SMALLEST.width or size.height < SMALLEST.height
        if self.too_small:
            if not was_small:
                self._frames_held.enter_context(self.batch_update())
                self.capture_mouse(None)  # the end of a drag will not be heard
            self.write(_CLEAR + "\r\n".join(_notice(size)))
        elif was_small:
            self._frames_held.close()
            self.refresh(layout=True)


def _notice(size: Size) -> list[str]:
    words = _("This terminal is {size}. Firephase needs {smallest}: make the window larger.")
    filled = words.format(size="{}x{}".format(*size), smallest="{}x{}".format(*SMALLEST))
    return textwrap.wrap(filled, size.width)[: size.height]
