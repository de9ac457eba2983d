"""Refereeing shots at a real table, with the reference sheet at hand."""

from contextlib import suppress
from functools import partial

from firephase.files.rulesets import load_ruleset
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase_client.failure import Failure
from firephase_client.paper.lengths import Length, keep_scale, kept_scale, parse_scale
from firephase_client.paper.sheet import sheet
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.missions import pick_ruleset
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.referee import RefereePage, ShotFields
from firephase_client.ui.text import Line, Span


async def referee(app: Firephase) -> None:
    """Shows the Referee page until the user goes back."""
    rules: Ruleset | None = load_ruleset()
    while rules:
        rules = await _referee_under(app, rules)


async def _referee_under(app: Firephase, rules: Ruleset) -> Ruleset | None:
    """Returns the rules to go on under, if the user picks others."""

    async def show_tables() -> None:
        await _show_sheet(app, rules, await _keep_scale(app, fields.scale.value))

    async def change_rules() -> None:
        async with telling_troubles(app):
            if not (picked := await pick_ruleset(app)).types:
                raise Failure(_("This ruleset has no types of unit."))
            page.close(picked)

    # These open over the page, so that it keeps its focus and whatever is half typed.
    keys = [Shortcut("f1", _("tables"), lambda: page.start(show_tables()))]
    keys += [] if app.guest else [Shortcut("f2", _("rules"), lambda: page.start(change_rules()))]
    fields = ShotFields(rules, str(kept_scale()))
    page: RefereePage = RefereePage(fields, keys)
    others = await app.push_screen_wait(page)
    await _keep_scale(app, fields.scale.value)
    return others


async def _keep_scale(app: Firephase, typed: str) -> Length:
    """Returns the scale to use, which is the last one if what is typed is none."""
    scale = kept_scale()
    async with telling_troubles(app):
        with suppress(ValueError):
            if (new := parse_scale(typed)) != scale:
                keep_scale(scale := new)
    return scale


async def _show_sheet(app: Firephase, rules: Ruleset, scale: Length) -> None:
    tabs = {
        _("In cells"): partial(_sheet_lines, rules, None),
        _("At {scale} to a cell").format(scale=scale): partial(_sheet_lines, rules, scale),
    }
    await app.push_screen_wait(Reader(tabs))


def _sheet_lines(rules: Ruleset, scale: Length | None, _width: int) -> list[Line]:
    lines: list[Line] = []
    for heading, rows in sheet(rules, scale):
        lines += [[Span(heading, "title")], *([Span(row)] for row in rows), []]
    return lines[:-1]
