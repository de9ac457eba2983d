"""How a battle of a war ended, as lines: the verdict, what it won, and each man's fate."""

from collections.abc import Iterable, Iterator

from firephase.locales import _, pgettext
from firephase.rules.aftermath import GIVING_UP
from firephase.rules.model.events import Fate, Origin
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, Fought, War
from firephase.signs import DEAD, VETERAN
from firephase.words.campaigns import fate_words, kills_words, ranked_name, spoils_words
from firephase.words.council import fighter_name
from firephase.words.names import named, side_name, titled
from firephase.words.narration import verdict
from firephase_client.play.war.debrief import Debrief, Served, debrief
from firephase_client.ui.text import Line, Span, beside, paragraph, rule


def debrief_lines(
    war: War, number: int, reader: Side | None, width: int, height: int | None = None
) -> list[Line]:
    """The reader's side comes first. To fit the `height`, the enemy's dead lose their own rows."""
    past = war.fought[number - 1]
    told = for_reader(verdict(past.winner, past.ending, past.points), past.winner, reader)
    spoils = _spoils(war.but(fought=war.fought[: number - 1]), past)
    head = paragraph(f" {told} ", width, "chosen") + paragraph(spoils, width, "warn") * bool(spoils)
    first = reader or past.winner or war.campaign.first
    for gap, ours, theirs in (
        (1, False, False),
        (0, False, False),
        (0, False, True),
        (0, True, True),
    ):
        lines = [*head, *[[]] * gap, *_side(war, number, first, width, brief=ours)]
        lines += [*[[]] * gap, *_side(war, number, first.enemy, width, brief=theirs)]
        if height is None or len(lines) <= height:
            break
    return lines


def for_reader(verdict: str, winner: Side | None, reader: Side | None) -> str:
    if not (reader and winner):
        return verdict
    return (_("VICTORY.") if winner is reader else _("DEFEAT.")) + f" {verdict}"


def _spoils(before: War, past: Fought) -> str:
    if past.sector is before.campaign.last or past.ending in GIVING_UP:
        return ""
    if not past.winner:
        return _("The sector is nobody's, and so is its prize.")
    words = _("{side} takes the sector, and for the last battle: {prize}.")
    prize = spoils_words(before, past.sector, past.winner)
    return words.format(side=side_name(past.winner), prize=prize)


def _side(war: War, number: int, side: Side, width: int, *, brief: bool) -> list[Line]:
    told = debrief(war, number, side)
    labels = (_("Lost"), _("Promoted"), _("Saved"), _("Hurt"), _("Joined"), _("Unhurt"))
    margin = max(map(len, labels)) + 2
    room = width - margin

    def listed(texts: Iterable[str], ink: str, after: str = "") -> list[Line]:
        text = ", ".join(texts)
        return paragraph(f"{text}. {after}" if after else text, room, ink) if text else []

    resting = _("Out for the next battle.") if number < war.campaign.battles else ""
    sections = (
        listed((_lost(s) for s in told.lost), "bad") if brief else _lost_rows(war, told, room),
        [line for words in _promotions(war, told) for line in paragraph(words, room, "key")],
        listed((_saved(war, s) for s in told.saved), "good", resting),
        listed(map(_with_kills, told.wounded), "warn", resting),
        listed(map(_joined, told.joined), "good"),
        listed(map(_with_kills, told.unhurt), "text"),
    )
    name = side_name(side)
    lines = [[Span(name + " ", f"title {side}-text"), *rule(width - len(name) - 1)]]
    for label, section in zip(labels, sections, strict=True):
        lines += beside([[Span(label, "dim")]], margin, section) if section else []
    return lines


def _promotions(war: War, told: Debrief) -> Iterator[str]:
    for stars, rank in reversed(list(enumerate(war.campaign.ranks, 1))):
        if names := [fighter_name(one) for one, earned in told.promoted if earned is rank]:
            yield f"{VETERAN * stars} {named(rank.name)}: {', '.join(names)}"


def _lost_rows(war: War, told: Debrief, width: int) -> list[Line]:
    column = max((len(_lost(served)) for served in told.lost), default=0) + 2
    lines: list[Line] = []
    for one, report in told.lost:
        story = f"{named(one.type.name)}, {fate_words(war, report)}"
        if one.kills:
            story += "; " + _("{kills} in the war").format(kills=kills_words(one.kills))
        name = [Span(_lost((one, report)), "title bad")]
        lines += beside([name], column, paragraph(story, width - column, "bad"))
    return lines


def _lost(served: Served) -> str:
    fighter, report = served
    return f"{'-' if report.fate is Fate.CAPTURED else DEAD} {ranked_name(fighter)}"


def _who(fighter: Fighter) -> str:
    return titled(fighter.type, ranked_name(fighter)) if fighter.name else ranked_name(fighter)


def _with_kills(served: Served) -> str:
    fighter, report = served
    return ranked_name(fighter) + f" ({kills_words(report.kills)})" * bool(report.kills)


def _saved(war: War, served: Served) -> str:
    fighter, report = served
    return f"{ranked_name(fighter)} ({fate_words(war, report)})"


def _joined(fighter: Fighter) -> str:
    how = (
        pgettext("from the enemy", "captured")
        if fighter.origin is Origin.CAPTURE
        else _("got out alive")
    )
    return f"{_who(fighter)} ({how})"
