"""My battles: every battle of this user, with those that wait for him first, and his record."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from firephase.bots import LEVELS
from firephase.files.missions import BUILT_IN_IDS, built_in_mission
from firephase.locales import _, pgettext
from firephase.protocol.messages import Status
from firephase.words.names import named, player_name, side_name
from firephase.words.terms import days_a_turn, progress_words, turn_words
from firephase_client.connection.joining import bot_name
from firephase_client.my_battles import words
from firephase_client.my_battles.battle import MyBattle, Silence, WinOrLoss
from firephase_client.my_battles.results import Result, by_opponent, has_won
from firephase_client.my_battles.watch import BattleTracker
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Line, Span, pad

_Action = Literal["play", "replay", "remove", "record", "file"]
_NAME, _COLUMN = 28, 11


class BattleChoice(NamedTuple):
    """What the user asked for, and the battle that was highlighted."""

    action: _Action
    battle: MyBattle | None


class MyBattlesPage(Page[BattleChoice]):
    """The `local` battles stand at once, and the others fill in as their servers answer."""

    def __init__(
        self, local: Sequence[MyBattle], watch: BattleTracker, first: str | None = None
    ) -> None:
        super().__init__(_("My battles"))
        self._local, self._watch, self._first = local, watch, first
        self._battles: dict[str, MyBattle] = {}
        self._table = Table(
            _("Opponent"), _("Side"), _("Mission"), _("Date"), _("State"), _("Left")
        )
        self._details = Static(id="details")
        self._empty = Static(literal(_("You have no battles yet.")), classes="empty")

    def body(self) -> ComposeResult:
        """The battles, and more on one."""
        yield from (self._table, self._empty, self._details)

    def shortcuts(self) -> list[Shortcut]:
        """What can be done with the highlighted battle, and then with none."""
        battle = self._battles.get(self._table.chosen or "")

        def key(name: str, label: str, action: _Action) -> Shortcut:
            return Shortcut(name, label, partial(self.close, BattleChoice(action, battle)))

        keys = []
        if battle and _only_replayed(battle):
            keys += [key("enter", _("replay"), "replay"), key("v", "", "replay")]
            if battle.seat and not battle.by_bot:
                keys.append(key("r", _("result"), "play"))
        elif battle:
            keys += [key("enter", _("continue"), "play"), key("v", _("replay"), "replay")]
        if battle:
            keys += [key("d", _("remove"), "remove"), key("delete", "", "remove")]
        keys.append(key("w", _("your record"), "record"))
        return keys if self.game.guest else [*keys, key("o", _("open file"), "file")]

    def repaint(self) -> None:
        """Says which battle the highlighted one is, and where."""
        super().repaint()
        battle = self._battles.get(self._table.chosen or "")
        self._details.update(_details(battle, guest=self.game.guest) if battle else "")

    def on_mount(self) -> None:
        """Shows what is known, and asks the servers."""
        self._watch.listeners.append(self._show)
        self._show()
        if self._first in self._battles:
            self._table.move_cursor(row=list(self._battles).index(self._first))
        self.run_worker(self._watch.ask())

    def on_unmount(self) -> None:
        self._watch.listeners.remove(self._show)

    def _show(self) -> None:
        asking = any(battle.silence is Silence.ASKING for battle in self._battles.values())
        stays_on_top = asking and not (self._first or self._table.cursor_row)  # until he moves it
        battles = sorted([*self._watch.battles, *self._local], key=lambda battle: battle.rank)
        self._battles = {battle.key: battle for battle in battles}
        self._table.show({battle.key: _cells(battle) for battle in battles})
        if stays_on_top:
            self._table.move_cursor(row=0)
        self._table.show_header, self._empty.display = bool(battles), not battles
        self.repaint()


def _only_replayed(battle: MyBattle) -> bool:
    over = battle.status is Status.FINISHED and not battle.new_result
    return over or (battle.by_bot and bool(battle.address)) or not (battle.seat or battle.silence)


def _cells(battle: MyBattle) -> list[Span]:
    side, rival = battle.side, words.opponent(battle)
    return [
        Span(rival, "title") if rival else Span(battle.name, "dim"),
        Span(side_name(side), f"{side}-text") if side else Span(""),
        Span(words.mission(battle)),
        Span(words.date(battle), "dim"),
        Span(words.state(battle), _ink(battle)),
        Span(f"{words.deadline(battle)}!", "bad")
        if words.is_urgent(battle)
        else Span(words.deadline(battle)),
    ]


def _ink(battle: MyBattle) -> str:
    if battle.silence not in (None, Silence.ASKING):
        return "bad"
    return "key" if battle.waits else "good" if battle.outcome is WinOrLoss.WON else "dim"


def _details(battle: MyBattle, *, guest: bool) -> Text:
    facts, listing = [battle.name], battle.listing
    if not guest:
        facts.append(battle.address or _("this terminal"))
    if listing and listing.campaign and battle.status:
        facts.append(progress_words(listing.campaign))
    if listing and listing.status is Status.RUNNING:
        facts.append(turn_words(listing))
    if listing and listing.days:
        facts.append(days_a_turn(listing.days))
    if battle.seat and battle.seat.bot:
        facts.append(_("played by your {name}").format(name=battle.seat.name))
    return literal(" · ".join(facts), "dim")


def wins_tabs(results: Sequence[Result]) -> dict[str, Writer]:
    """Returns the user's record as a `Reader`'s tabs."""
    return {
        _("By opponent"): partial(_by_opponent, results),
        _("Missions won"): partial(_missions, results),
    }


def _by_opponent(results: Sequence[Result], _width: int) -> list[Line]:
    if not results:
        return [[Span(_("You have not finished a battle yet."), "dim")]]
    titles = {
        WinOrLoss.WON: _("Won"),
        WinOrLoss.LOST: pgettext("battles", "Lost"),
        WinOrLoss.DRAWN: _("Drawn"),
    }
    lines = [_row(_("Opponent"), [Span(title, "dim") for title in titles.values()], "dim")]
    for name, tally in by_opponent(results).items():
        lines.append(_row(player_name(name), [Span(str(tally[outcome])) for outcome in titles]))
    return lines


def _missions(results: Sequence[Result], _width: int) -> list[Line]:
    lines = [_row(_("Mission"), [Span(level, "dim") for level in LEVELS], "dim")]
    for titles in (built_in_mission(mission).name for mission in BUILT_IN_IDS):
        won = (has_won(results, bot_name(level), titles) for level in LEVELS)
        ticks = [Span("✓", "good") if yes else Span("·", "faint") for yes in won]
        lines.append(_row(named(titles), ticks))
    return lines


def _row(name: str, cells: Sequence[Span], ink: str = "title") -> Line:
    centred = (cell._replace(text=cell.text.center(_COLUMN)) for cell in cells)
    return [Span(pad(name, _NAME), ink), *centred]
