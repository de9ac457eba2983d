"""Refereeing shots at a real table, with the reference sheet at hand."""

from functools import partial

from firephase.files.rulesets import load_ruleset
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase_client.failure import Failure
from firephase_client.paper.lengths import Length, keep_scale, kept_scale, parse_scale
from firephase_client.paper.refereeing import Refereeing
from firephase_client.paper.sheet import sheet
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.missions import pick_ruleset
from firephase_client.ui.flows.troubles import telling_troubles
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.pages.referee import RefereePage, ShotFields
from firephase_client.ui.text import Line, Span


async def referee(app: Firephase) -> None:
    """Shows the Referee page until the user goes back."""
    scale, rules = kept_scale(), load_ruleset()
    fields, state = ShotFields(rules, str(scale)), Refereeing(rules)
    exits = {"f1": _("tables")} | ({} if app.guest else {"f2": _("rules")})
    while True:
        key = await app.push_screen_wait(RefereePage(fields, state, exits))
        async with telling_troubles(app):
            if (typed := _scale_in(fields)) and typed != scale:
                keep_scale(scale := typed)
        if key is None:
            return
        async with telling_troubles(app):
            if key == "f1":
                await _show_sheet(app, rules, scale)
            elif not (picked := await pick_ruleset(app)).types:
                raise Failure(_("This ruleset has no types of unit."))
            else:
                rules = picked
                fields, state = ShotFields(rules, str(scale)), Refereeing(rules)


def _scale_in(fields: ShotFields) -> Length | None:
    try:
        return parse_scale(fields.scale.value)
    except ValueError:
        return None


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
