"""The parts of the muster's page: its two tables, and the card of what is highlighted."""

from typing import NamedTuple

from msgspec.structs import replace

from firephase.locales import _
from firephase.rules.model.events import Origin
from firephase.rules.model.ruleset import Skill, UnitType
from firephase.rules.model.war import Fighter
from firephase.rules.setup.muster import price
from firephase.signs import VETERAN, WOUNDED
from firephase.words.campaigns import (
    condition_words,
    gain_words,
    merit_words,
    rank_name,
    ranked_name,
    record_lines,
)
from firephase.words.council import fighter_name
from firephase.words.names import named, skill_names
from firephase_client.play.mustering import Mustering
from firephase_client.ui.cards.types import type_card
from firephase_client.ui.text import Line, Span, beside, clip, fit, flow, pad, paragraph

_MARK, _KILLS, _COST, _TAKEN = 4, 3, 5, 5  # columns
_WHOLE = 48  # columns, from which a fighter's row has his skills and kills


class SkillLink(NamedTuple):
    """A click on it chooses this skill, at this place of the highlighted man's promotions."""

    place: int
    skill: str


class Columns(NamedTuple):
    """The widths in the table of fighters. With no room for `skills` it has no kills either."""

    name: int
    kind: int
    skills: int

    @classmethod
    def of(cls, draft: Mustering, width: int) -> "Columns":
        men = draft.roster + draft.recruits
        name = min(width // 4, max([7, *(len(ranked_name(one)) + 1 for one in men)]))
        room = width - _MARK - name - _COST
        if width < _WHOLE:
            return cls(name, room, 0)
        kind = min(room - _KILLS - 11, max([7, *(len(named(one.type.name)) + 1 for one in men)]))
        return cls(name, kind, room - kind - _KILLS)


def fighters_head(columns: Columns) -> Line:
    words = " " * _MARK + pad(_("Name"), columns.name) + pad(_("Type"), columns.kind)
    if columns.skills:
        kills = _("Kills")
        words += pad(_("Skills"), columns.skills + _KILLS - len(kills)) + kills
    return [Span(words + _("Cost").rjust(_COST), "dim underlined")]


def fighter_row(draft: Mustering, fighter: Fighter, columns: Columns) -> Line:
    """Makes his row. Its mark says whether he goes, is hired, stays behind or is unfit."""
    war, goes, (name, kind, skills) = draft.war, draft.goes(fighter), columns
    mark = Span("[x] ", "good") if goes else Span("[ ] ", "dim")
    ink = "text" if goes else "dim"
    note = Span(_("prize") if fighter.origin is Origin.PRIZE else skill_names(fighter.skills), ink)
    if draft.is_new(fighter):
        mark, note = Span(" +  ", "good"), Span(_("recruit"), "dim")
    elif not war.is_fit(fighter):
        mark, note = Span(" -  ", "bad"), Span(condition_words(war, fighter), "bad")
    elif war.fights_wounded(fighter):
        mark = Span(mark.text[:3] + WOUNDED, "warn")
        note = Span(condition_words(war, fighter), "warn")
    if promotions := draft.promotions(fighter):  # The column is narrow, so it has the news alone.
        note = Span("↑" + skill_names([chosen for _offered, chosen in promotions]), "key")
    cost = fighter.type.cost if draft.is_new(fighter) else price(war, fighter)
    stars = VETERAN * fighter.rank
    called = Span(clip(fighter_name(fighter), name - 1 - len(stars)), "title" if goes else ink)
    return [
        mark,
        *fit([called, Span(stars, "key")], name),
        Span(pad(named(fighter.type.name), kind - 1) + " ", ink),
        *([*fit([note], skills), Span(f"{fighter.kills or '·':>{_KILLS}}", ink)] if skills else []),
        Span(f"{cost:>{_COST}}", ink),
    ]


def hire_head(width: int) -> Line:
    cost = _("Cost")
    return [Span(pad(_("For hire"), width - len(cost)) + cost, "dim underlined")]


def hire_row(draft: Mustering, kind: UnitType, width: int) -> Line:
    """Makes a type's row, dim if it cannot be had. It counts veterans too, as the limit does."""
    n, most = draft.army.get(kind.id, 0), draft.allowance.limit(draft.army, kind)
    ink = "dim" if draft.faults_with(kind) else "title"
    taken = f"{n}/{most}" if most else f"×{n}" * bool(n)
    limit = "bad" if most and n > most else "warn" if n == most else ink
    return [
        Span(pad(named(kind.name), width - _TAKEN - 3), ink),
        Span(f"{taken:>{_TAKEN - 1}}", limit),
        Span(f"{kind.cost:>4}", ink),
    ]


def fighter_card(draft: Mustering, fighter: Fighter, width: int, height: int) -> list[Line]:
    """Who he is, any promotion to choose, his record from the latest back, and then his type."""
    war, battle, promotions = draft.war, draft.battle, draft.promotions(fighter)
    facts = [rank_name(war.campaign, fighter), named(fighter.type.name), merit_words(war, fighter)]
    facts.append(condition_words(war, fighter))
    head = [Span(ranked_name(fighter), f"title {fighter.side}-text")]
    lines = [fit([*head, Span("  " + ", ".join(filter(None, facts)))], width)]
    kept = fighter.skills[: fighter.rank - len(promotions)]
    if kept:
        told = "; ".join(
            f"{named(skill.name)}: {gain_words(battle, fighter, skill)}" for skill in kept
        )
        lines += paragraph(told, width, "good")

    def offer(place: int, skill: Skill, *, chosen: bool) -> Line:
        so_far = replace(fighter, skills=fighter.skills[: len(kept) + place])
        text = (
            f"({'•' if chosen else ' '}) {named(skill.name)}: {gain_words(battle, so_far, skill)}"
        )
        return [Span(text, "key" if chosen else "text", SkillLink(place, skill.id))]

    for place, (offered, chosen) in enumerate(promotions):
        rank = Span("↑" + named(war.campaign.ranks[len(kept) + place].name), "key")
        offers = [offer(place, skill, chosen=skill == chosen) for skill in offered]
        lines += flow([[rank], *offers], width, 2)
    for told in reversed(record_lines(war, fighter)):
        lines += paragraph(told, width, "dim", hang=2)
    kind = kind_card(draft, fighter.type, width)[1:]
    if fighter.record:  # He has been seen in the field, so his type is told whole or not at all.
        return [*lines, [], *kind] if len(lines) + len(kind) < height else lines
    return lines + kind


def kind_card(draft: Mustering, kind: UnitType, width: int) -> list[Line]:
    """The type's card, with its weapons beside the rest."""
    half = width // 2
    title, *card = type_card(draft.battle.rules, kind, half - 1)
    cut = next((n for n, line in enumerate(card) if line[-1].ink == "rule"), len(card))
    return [title, *beside(card[:cut], half + 1, card[cut:])]
