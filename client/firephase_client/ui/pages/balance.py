"""How a mission's battles between bots came out."""

from firephase.bots.tally import Tally, wilson
from firephase.locales import _, ngettext
from firephase.rules.model.events import Ending
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.words.names import named, percent, side_name
from firephase_client.ui.text import Line, Span, bar, pad, paragraph, rule

_SIDES = (Side.STEEL, Side.EMPIRE)
_NAME, _BAR = 30, 36


def balance_words(tally: Tally) -> str:
    """The shares in one line."""
    shares = ", ".join(f"{side_name(side)} {percent(tally.share(side))}" for side in _SIDES)
    words = ngettext("After {n} battle: {shares}", "After {n} battles: {shares}", tally.games)
    return words.format(n=tally.games, shares=shares)


def balance_lines(scenario: Scenario, tally: Tally, width: int) -> list[Line]:
    """Each side's share and what that means, the length, and how each type fared."""
    lines = [*paragraph(balance_words(tally), width, "dim"), []]
    for side in _SIDES:
        low, high = wilson(share := tally.share(side), tally.games)
        figures = Span(f" {percent(share):>4}"), Span(f"  {low:.0%} - {high:.0%}", "dim")
        lines.append([Span(pad(side_name(side), 10)), bar(share, _BAR, f"{side}-text"), *figures])
    lines += [[], *paragraph(_verdict(tally), width, "title")]
    length = _("Length in turns: {mean:.1f} on average, from {least} to {most}")
    turns = {"mean": tally.mean_length, "least": min(tally.lengths), "most": max(tally.lengths)}
    beaten = tally.endings[Ending.WIPED_OUT] + tally.endings[Ending.BROKE]
    wiped = _("Battles in which a side breaks or is wiped out: {share}")
    lines += paragraph(length.format(**turns), width)
    lines += paragraph(wiped.format(share=percent(beaten / tally.games)), width)
    for side in _SIDES:
        lines += [[], rule(width, side_name(side))]
        for kind in scenario.ruleset.types.values():
            if fielded := tally.fielded[side, kind.id]:
                lost, dealt = tally.losses[side, kind.id], tally.damage[side, kind.id]
                words = _("lost {lost}, deals {damage:.1f} damage")
                fate = words.format(lost=percent(lost / fielded), damage=dealt / fielded)
                lines.append([Span(pad(named(kind.name), _NAME)), Span(f" {fate}", "dim")])
    return lines


def _verdict(tally: Tally) -> str:
    for side in Side:
        if wilson(tally.share(side), tally.games)[0] > 1 / 2:
            return _("It favours {side}.").format(side=side_name(side))
    return _("It is even, as far as so many battles can tell.")
