"""The end of a war: who won, how it went, who is left and who is not."""

from collections.abc import Mapping
from functools import partial

from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.model.events import Ending
from firephase.rules.model.units import Side
from firephase.rules.setup.sectors import war_of
from firephase.words.council import war_outcome
from firephase.words.names import named, side_name
from firephase.words.narration import outcome
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.pages.result import hints_lines
from firephase_client.ui.text import Line, paragraph, rule
from firephase_client.ui.war.board import Board, lanes
from firephase_client.ui.war.debrief_lines import debrief_lines, for_reader
from firephase_client.ui.war.rosters import chronicle_lines, roll_lines, roster_lines


class _EndingPage(Reader):
    def shortcuts(self) -> list[Shortcut]:
        """An Enter that was meant to skip the last shot must not skip the war's end."""
        return [key for key in super().shortcuts() if key.key != "enter"]


def ending_page(log: Log, reader: Side | None, exits: Mapping[str, str]) -> Reader:
    """It takes the place of a battle's result, and closes with the same `exits`."""
    war = war_of(log.battle)
    first = reader or war.campaign.first
    tabs: dict[str, Writer] = {_("Chronicle"): partial(_summary, log, reader)}
    if war.fought:
        tabs[_("Last battle")] = partial(debrief_lines, war, len(war.fought), reader)
        tabs[_("Roll of the dead")] = partial(roll_lines, war, first)
        tabs[_("Survivors")] = lambda width: [
            line
            for side in (first, first.enemy)
            for line in (rule(width, side_name(side)), *roster_lines(war, side, width))
        ]
    return _EndingPage(tabs, exits, heading=named(war.campaign.name))


def _summary(log: Log, reader: Side | None, width: int) -> list[Line]:
    war, result = war_of(log.battle), log.battle.result
    assert result
    told = for_reader(war_outcome(result.winner), result.winner, reader)
    unusual = result.ending in (Ending.RESIGNED, Ending.ABANDONED, Ending.SECTORS)
    return [
        *paragraph(f" {told} ", width, "chosen"),
        *(paragraph(outcome(log.battle, result), width, "warn") if unusual else []),
        *Board(war, reader or war.campaign.first).draw(width, 2 * len(lanes(war.campaign))),
        [],
        *chronicle_lines(war, width),
        *hints_lines(log, width),
    ]
