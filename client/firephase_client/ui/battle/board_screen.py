"""The map, the panel and the log, with all the ways of looking. It gives no orders."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.widget import Widget

from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.refusals import Refusal
from firephase.rules.units import Side, Unit
from firephase.words.names import side_name
from firephase.words.refusals import explain
from firephase_client.ui.battle.chart import Backdrop, Chart, size_needed
from firephase_client.ui.battle.focus import Focus
from firephase_client.ui.battle.hazard import Hazard, HazardWatch
from firephase_client.ui.battle.journal import Journal, log_lines
from firephase_client.ui.battle.overlays import Marks, cursor_marks, zone_marks
from firephase_client.ui.battle.panel import panel
from firephase_client.ui.battle.selection import Job
from firephase_client.ui.battle.stage import Stage
from firephase_client.ui.battle.status import status_line
from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import Offer, key_line, key_spans
from firephase_client.ui.pages.dialogs import Commands
from firephase_client.ui.pages.reader import Reader
from firephase_client.ui.text import Line, Span, fit, indented, width_of
from firephase_client.ui.view import View

T = TypeVar("T")

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NUMPAD = {str(n): ((n - 1) % 3 - 1, 1 - (n - 1) // 3) for n in (1, 2, 3, 4, 6, 7, 8, 9)}
_LOG_SCROLL = {"pageup": -3, "pagedown": 3, "wheel-up log": -1, "wheel-down log": 1}
_MAP_SCROLL = {"wheel-up map": -3, "wheel-down map": 3}
_WIDE = 120
_ROOM_FOR_NOTES = 11
_EDGE = Span("│ ", "rule")


class BoardScreen(View[T]):
    SMALLEST_LOG = 4

    def __init__(self, stage: Stage, sides: Sequence[Side] = ()) -> None:
        super().__init__()
        self.stage = stage
        self.sight = Focus(stage.battle, sides)
        self.chart = Chart(stage.battle.scenario)
        self.notice = ""  # shown in place of the hint, until the next key
        self._journal = Journal()
        self._hazards = HazardWatch(self.repaint)
        self._danger = self._command_range = False
        self._zoom: int | None = None  # None: as large as fits
        self._backdrop: tuple[object, Backdrop] | None = None

    @property
    def battle(self) -> Battle:
        return self.stage.battle

    # For the screens that stand on this one

    def hint(self) -> Line:
        """What to do now."""
        intent = self.sight.intent
        if isinstance(intent, Refusal):
            return [Span(explain(intent, self.battle), "dim")]
        return [
            Span(_("Point at a unit and press Enter to see its moves, ranges and odds."), "dim")
        ]

    def notes(self) -> list[str]:
        return []

    def main_offers(self) -> list[Offer]:
        return self.inspect_offers()

    def other_offers(self) -> list[Offer]:
        """Listed after the ways of looking."""
        return []

    def marks(self) -> Marks:
        return cursor_marks(self.sight, command=self._command_range)

    def last_offers(self) -> list[Offer]:
        """The first to be left off a narrow key line."""
        return []

    def paint_log(self, width: int, height: int) -> list[Line]:
        return indented(self._journal.draw(self.stage.lines, width - 1, height))

    # Keys

    def offers(self) -> list[Offer]:
        return [
            *self.main_offers(),
            Offer("d", _("danger"), self._toggle_danger),
            *self.other_offers(),
            Offer("i", _("mission"), self._read_mission),
            Offer("l", _("log"), self._read_log),
            Offer("o", _("command range"), self._toggle_command_range),
            Offer("z", _("zoom"), self._toggle_zoom),
            *self.last_offers(),
            Offer("f1", "", self._read_help),
            *self._ways_out(),
        ]

    def _ways_out(self) -> list[Offer]:
        """These stand in the top line, which leaves the key line to the battle."""
        return [
            Offer("?", _("help"), self._read_help),
            Offer("escape", _("menu"), lambda: self.start(self._menu())),
        ]

    def inspect_offers(self) -> list[Offer]:
        sight = self.sight
        offers = []
        if (unit := sight.pointed) and not unit.lost and unit != sight.unit:
            offers.append(Offer("enter", _("select"), partial(self.select, unit)))
        offers.append(Offer("tab", _("unit"), partial(self.look, sight.next_unit, 1)))
        offers.append(Offer("shift+tab", "", partial(self.look, sight.next_unit, -1)))
        if not sight.unit:
            return offers
        walking = sight.tool is Job.WALK
        offers.append(Offer("t", _("find shot") if walking else _("target"), self.next_target))
        if walking and sight.unit.is_vehicle:
            offers.append(Offer("r", _("turn"), sight.rotate))
            offers.append(Offer("e", "", partial(sight.rotate, -1)))
        if len(sight.faces) > 1:
            offers.append(Offer("f", _("face"), sight.next_face))
        if sight.bursts:
            offers.append(Offer("s", _("2nd target"), sight.next_burst))
        if len(sight.tools) > 1:
            offers.append(Offer("w", _("weapon"), partial(self.look, sight.next_tool)))
        return offers

    def handle(self, press: str) -> None:
        self.notice = ""
        name, _space, argument = press.partition(" ")
        if step := _ARROWS.get(press) or _NUMPAD.get(press):
            self.look(self.sight.point, self.sight.cursor.shifted(*step))
        elif step := _ARROWS.get(press.removeprefix("shift+")):
            self.look(self.sight.leap, *step)
        elif name == "cell":
            self._click(Cell(*map(int, argument.split())))
        elif name == "unit" and argument in self.battle.units:
            self.select(self.battle.units[argument])
        elif name == "weapon" and argument in self.sight.tools:
            self.look(self.sight.take, argument)
        elif press in _LOG_SCROLL:
            self._journal.scroll(_LOG_SCROLL[press], len(self.stage.lines))
        elif press in _MAP_SCROLL:
            self.chart.scroll(_MAP_SCROLL[press])
        else:
            self._journal.to_end()
            super().handle(press)

    def look(self, change: Callable[..., object], *arguments: object) -> None:
        """Changes the focus, and turns the view from the last shot to it."""
        change(*arguments)
        self.chart.follow(self.sight.cursor)
        if not self.stage.playing:
            self.stage.scene = None

    def select(self, unit: Unit | None) -> None:
        self.look(self.sight.select, unit)

    def next_target(self) -> None:
        if not self.sight.targets():
            walking = self.sight.tool is Job.WALK
            self.notice = (
                _("No cell in reach gives a shot.") if walking else _("No target for that.")
            )
        self.look(self.sight.next_target)

    def _click(self, cell: Cell) -> None:
        """The first click points, and a second one acts. A click on a friend just selects him."""
        sight, again = self.sight, cell == self.sight.cursor
        self.look(sight.point, cell)
        friend = sight.pointed and (not sight.unit or sight.pointed.side is sight.unit.side)
        if again or (friend and isinstance(sight.intent, Refusal | None)):
            self.handle("enter")

    def _toggle_danger(self) -> None:
        self._danger = not self._danger
        self._hazards.forget()
        if hazard := self._hazard():
            words = _("Danger: ! {side} can fire there now, ? after a move. d hides it.")
            self.notice = words.format(side=side_name(hazard.victim.side.enemy))

    def _toggle_command_range(self) -> None:
        self._command_range = not self._command_range

    def _toggle_zoom(self) -> None:
        self._zoom = 3 - self.chart.zoom
        self._arrange()

    def _read_log(self) -> None:
        self.app.push_screen(Reader({_("Log"): partial(log_lines, self.stage.lines)}, at_end=True))

    def _read_mission(self) -> None:
        from firephase_client.ui.pages.mission import mission_tabs

        self.app.push_screen(Reader(mission_tabs(self.battle)))

    def _read_help(self) -> None:
        from firephase_client.ui.pages.help import help_tabs

        self.app.push_screen(Reader(help_tabs(self.battle.rules)))

    def menu_offers(self) -> list[Offer]:
        """What the menu has that no key does."""
        return []

    async def _menu(self) -> None:
        from firephase_client.ui.flows.settings import edit_settings

        settings = Offer(
            "menu settings", _("settings"), lambda: self.start(edit_settings(self.game))
        )
        back = Offer("menu back", _("back to the map"), lambda: None)
        keys = [offer for offer in self.offers() if offer.key not in ("enter", "escape")]
        offers = [back, *keys, settings, *self.menu_offers()]
        chosen = await self.app.push_screen_wait(Commands(offers))
        if chosen and chosen in keys:
            self.handle(chosen.key)  # looked up again, as the battle may have moved on meanwhile
        elif chosen:
            chosen.action()

    # Drawing

    def parts(self) -> Iterable[Widget]:
        self._arrange()
        yield Canvas(self._paint_status, "status")
        yield Canvas(self._paint_map, "map")
        yield Canvas(self._paint_panel, "panel")
        yield Canvas(self.paint_log, "log")
        yield Canvas(self._paint_prompt, "prompt")
        yield Canvas(lambda width, _height: [key_line(self.offers()[:-2], width)], "keys")

    def on_mount(self) -> None:
        self.run_worker(self._hazards.run())

    def on_resize(self, event: events.Resize) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The map gets what it needs, and the panel and the log share the rest."""
        width, height = self.app.size
        room = (width - 29, height - 3 - self.SMALLEST_LOG)
        large = size_needed(self.battle.map, 2)
        self.chart.zoom = self._zoom or (2 if large[0] <= room[0] and large[1] <= room[1] else 1)
        columns, rows = size_needed(self.battle.map, self.chart.zoom)
        panel_width = max(29, min(56, width - columns - 2))
        map_height = min(room[1], max(rows + 2, 17 if width >= _WIDE else 22))
        self.set_class(width >= _WIDE, "wide")
        self.styles.grid_columns = f"1fr {panel_width}"
        self.styles.grid_rows = f"1 {max(1, map_height)} 1fr 1 1"
        self.chart.follow(self.sight.cursor)

    def _hazard(self) -> Hazard | None:
        if not self._danger or self.stage.playing:
            return None
        side = next(iter(self.sight.sides)) if len(self.sight.sides) == 1 else self.battle.side
        # With nobody selected, it is for one more soldier of that side.
        anyone = (unit.but(id="") for unit in self.battle.force(side) if not unit.is_vehicle)
        victim = self.sight.unit or next(anyone, None) or next(self.battle.force(side), None)
        return self._hazards.of(self.battle, victim) if victim else None

    def _paint_status(self, width: int, height: int) -> list[Line]:
        keys, notes = key_spans(self._ways_out()), self.notes()
        if width < _WIDE and len("".join(notes)) > _ROOM_FOR_NOTES:
            keys = [*keys[::2], Span(" ", "bar")]  # without their labels
        return [status_line(self.battle, self.sight.sides, notes, width - width_of(keys)) + keys]

    def _paint_map(self, width: int, height: int) -> list[Line]:
        sight, scene, hazard = self.sight, self.stage.scene, self._hazard()
        signs = hazard.signs if hazard else None
        state = (id(sight.battle), sight.selection, sight.tool, id(signs), scene and scene.actor.id)
        if not self._backdrop or self._backdrop[0] != state:
            unit = scene.actor if scene else sight.unit
            zone = {} if scene else zone_marks(sight)
            to_act = {unit.id for unit in sight.to_act}
            self._backdrop = (
                state,
                Backdrop(sight.battle, zone, signs or {}, to_act, unit.id if unit else None),
            )
        marks = scene.marks if scene else self.marks()
        return self.chart.draw(self._backdrop[1], marks, sight.cursor, width, height)

    def _paint_panel(self, width: int, height: int) -> list[Line]:
        lines = panel(self.sight, self.stage.scene, self._hazard(), width - 2, height)
        return [[_EDGE, *line] for line in lines]

    def _paint_prompt(self, width: int, height: int) -> list[Line]:
        line = [Span(self.notice, "title warn")] if self.notice else self.hint()
        return [fit([Span("▸ ", "key"), *line], width)]
