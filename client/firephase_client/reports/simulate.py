"""A simulation's sums, for a program and for a mission's author."""

from collections.abc import Iterator, Mapping
from typing import Any

from firephase import Scenario, Side
from firephase.bots.tally import EARLY_TURN, Cause, Outcomes, Tally, WarTally, wilson
from firephase.locales import N_, _, ngettext
from firephase.plain import plain
from firephase.rules.model.campaign import Campaign, Sector
from firephase.rules.model.events import Ending
from firephase.words.names import named, percent, side_name
from firephase.words.terms import house_rules_notice
from firephase_client.reports.columns import Words, columns, flowed

_FIGURES = (1, 2, 3, 4, 5)  # the columns that are set flush right
_ENDINGS = {
    Ending.POINTS: N_("on points"),
    Ending.WIPED_OUT: N_("a side wiped out"),
    Ending.BROKE: N_("a side broke"),
    Ending.LOSSES: N_("on losses"),
    Ending.TIE: N_("a tie"),
    Ending.WITHDREW: N_("a withdrawal"),
    Ending.RESIGNED: N_("a resignation"),
    Ending.AGREED: N_("an agreed draw"),
}
_CAUSES = {
    Cause.BULLETS: N_("bullets"),
    Cause.GRENADES: N_("grenades"),
    Cause.FLAME: N_("flame"),
    Cause.HEAVY_WEAPONS: N_("heavy weapons"),
    Cause.FISTS: N_("melee"),
    Cause.OVERRUNS: N_("overruns"),
}


def _outcome_json(outcomes: Outcomes) -> dict[str, Any]:
    return {
        "games": outcomes.games,
        "wins": {side: outcomes.winners[side] for side in Side},
        "draws": outcomes.winners[None],
        "share": {side: round(outcomes.share(side), 4) for side in Side},
        "interval": {side: _interval(outcomes.share(side), outcomes.games) for side in Side},
    }


def tally_json(tally: Tally) -> dict[str, Any]:
    def mean(total: int) -> float:
        return round(total / tally.games, 3)

    losses: dict[Side, dict[str, object]] = {side: {} for side in Side}
    damage: dict[Side, dict[str, object]] = {side: {} for side in Side}
    with_type: dict[Side, dict[str, object]] = {side: {} for side in Side}
    for (side, kind), fielded in tally.fielded.items():
        count = mean(fielded) if fielded % tally.games else fielded // tally.games
        losses[side][kind] = {"fielded": count, "lost": mean(tally.losses[side, kind])}
        damage[side][kind] = mean(tally.damage[side, kind])
        share = round(tally.share_with(side, kind), 4)
        with_type[side][kind] = {"games": tally.battles_with[side, kind], "share": share}
    second = tally.second_movers_share
    return {
        **_outcome_json(tally),
        "turns": {
            "mean": round(tally.mean_length, 2),
            "min": min(tally.lengths),
            "max": max(tally.lengths),
        },
        "third_fired_by": round(tally.mean_fight_turn, 2),
        "endings": dict(tally.endings.most_common()),
        "wounds": {cause: _part(tally.wounds[cause], tally.wounds.total()) for cause in Cause},
        "losses": losses,
        "damage": damage,
        "with_type": with_type,
        "second_mover": {"share": round(second, 4), "interval": _interval(second, tally.games)},
        "wipe_outs": _part(tally.endings[Ending.WIPED_OUT], tally.games),
        "sure_shots": _part(tally.sure_shots, tally.shots),
        "early_leader_wins": _part(tally.early_leads_won, tally.early_leads),
    }


def tally_lines(
    title: str, scenario: Scenario, levels: Mapping[Side, str], seed: int, tally: Tally
) -> Iterator[Words]:
    battles = ngettext("{n} battle, seed {seed}", "{n} battles, seed {seed}", tally.games)
    yield from _heading(title, battles.format(n=tally.games, seed=seed), scenario)
    second = [_("Second mover"), "", *_share(tally.second_movers_share, tally.games)]
    yield from columns([*_outcome_rows(tally, levels), second], _FIGURES)
    yield ""
    yield from _battle_lines(scenario, tally)


def _heading(title: str, played: str, scenario: Scenario) -> Iterator[Words]:
    yield ": ".join(filter(None, (title, played)))
    if scenario.house_rules:
        yield house_rules_notice(scenario.house_rules)
    yield ""


def _outcome_rows(outcomes: Outcomes, levels: Mapping[Side, str]) -> list[list[str]]:
    rows = [["", _("wins"), _("points"), _("95% interval")]]
    for side in Side:
        who = f"{side_name(side)} ({plain(levels[side])})"
        share = _share(outcomes.share(side), outcomes.games)
        rows.append([who, str(outcomes.winners[side]), *share])
    return [*rows, [_("Draws"), str(outcomes.winners[None])]]


def _battle_lines(scenario: Scenario, tally: Tally) -> Iterator[Words]:
    """Says how long the battles were, how they ended, and how each type fared."""
    yield _("Length in turns: {mean:.1f} on average, from {least} to {most}").format(
        mean=tally.mean_length, least=min(tally.lengths), most=max(tally.lengths)
    )
    endings = (
        f"{_(_ENDINGS.get(ending, ending))} {percent(games / tally.games)}"
        for ending, games in tally.endings.most_common()
    )
    yield _("Endings: {endings}").format(endings=", ".join(endings))
    yield from _measures(tally)
    yield ""
    yield from columns(list(_types(scenario, tally)), _FIGURES)


def _share(share: float, games: int) -> list[str]:
    low, high = wilson(share, games)
    return [f"{share:.1%}", f"{low:.1%} - {high:.1%}"]


def _measures(tally: Tally) -> Iterator[str]:
    words = _("The turn by which a third of the units have fired: {mean:.1f} on average")
    yield words.format(mean=tally.mean_fight_turn)
    if wounds := tally.wounds.total():
        causes = (+tally.wounds).most_common()
        shares = (f"{_(_CAUSES[cause])} {percent(n / wounds)}" for cause, n in causes)
        yield _("Soldiers' wounds: {shares}").format(shares=", ".join(shares))
    if tally.shots:
        words = _("Aimed and machine-gun shots with no accuracy roll: {share}")
        yield words.format(share=percent(tally.sure_shots / tally.shots))
    if tally.early_leads:
        words = _("Wins by the side with more units in action after turn {turn}: {share}")
        share = percent(tally.early_leads_won / tally.early_leads)
        yield words.format(turn=EARLY_TURN, share=share)


def _types(scenario: Scenario, tally: Tally) -> Iterator[list[str]]:
    """Where armies are bought, each type has its side's share of the battles that it was in."""
    bought = [_("points")] if scenario.deployment or isinstance(scenario, Campaign) else []
    yield [_("In a mean battle"), _("fielded"), _("lost"), "", _("damage each"), *bought]
    for side in Side:
        yield [side_name(side)]
        for kind in scenario.ruleset.types.values():
            if fielded := tally.fielded[side, kind.id]:
                lost, dealt = tally.losses[side, kind.id], tally.damage[side, kind.id]
                yield [
                    f"  {named(kind.name) or kind.id}",
                    f"{fielded / tally.games:.2f}" if bought else str(fielded // tally.games),
                    f"{lost / tally.games:.2f}",
                    percent(lost / fielded),
                    f"{dealt / fielded:.2f}",
                    *(percent(tally.share_with(side, kind.id)) for _title in bought),
                ]


def _interval(share: float, games: int) -> list[float]:
    return [round(end, 4) for end in wilson(share, games)]


def _part(count: int, of: int) -> dict[str, float | None]:
    return {"count": count, "of": of, "share": round(count / of, 4) if of else None}


def wars_json(campaign: Campaign, tally: Tally) -> dict[str, Any]:
    """Returns a campaign's sums. `games` and the sides' results count wars, the rest battles."""
    wars, sectors = tally.wars, {}
    for sector in _by_id(campaign):
        there = wars.at(sector.id)
        shares = {side: round(there.share(side), 4) if there.games else None for side in Side}
        sectors[sector.id] = {"picked": _part(there.games, wars.games), "share": shares}
    medians = {side: wars.median_veterans(side) for side in Side}
    return {
        **tally_json(tally),
        **_outcome_json(wars),
        "battles": tally.games,
        "leader_wins": _part(wars.leads_won, wars.leads),
        "fought_before": _part(wars.returning, wars.mustered),
        "fought_twice_before": round(wars.mean_old_hands, 2),
        "sectors": sectors,
        "skills": {skill: _part(wars.skills[skill], wars.games) for skill in _offered(campaign)},
        "veterans": {"median": wars.median_veterans(*Side), **medians},
    }


def wars_lines(
    title: str,
    campaign: Campaign,
    levels: Mapping[Side, str],
    seed: int,
    tally: Tally,
    *,
    by_id: bool,
) -> Iterator[Words]:
    """Yields the report of a campaign. Sectors go `by_id` if each war gave them other names."""
    wars = tally.wars
    count = ngettext("{n} campaign, seed {seed}", "{n} campaigns, seed {seed}", wars.games)
    yield from _heading(title, count.format(n=wars.games, seed=seed), campaign)
    yield from columns(_outcome_rows(wars, levels), _FIGURES)
    yield ""
    yield from _war_measures(campaign, wars)
    yield ""
    yield from columns(list(_sector_rows(campaign, wars, by_id)), _FIGURES)
    yield ""
    yield ngettext("In their {n} battle:", "In their {n} battles:", tally.games).format(
        n=tally.games
    )
    yield from _battle_lines(campaign, tally)


def _war_measures(campaign: Campaign, wars: WarTally) -> Iterator[str]:
    if wars.leads:
        words = _("Wars won by a side that took most of the earlier battles: {share}")
        yield words.format(share=percent(wars.leads_won / wars.leads))
    if wars.mustered:
        words = _("Of those mustered after the first battle, had fought before: {share}")
        yield words.format(share=percent(wars.returning / wars.mustered))
        words = _("In a side's last battle, had fought twice before, mean: {n}")
        yield words.format(n=f"{wars.mean_old_hands:.1f}")
    if campaign.ranks:
        medians = (f"{side_name(side)} {wars.median_veterans(side):g}" for side in Side)
        yield _("Veterans in the last battle, median: {sides}").format(sides=", ".join(medians))
        yield _("Wars in which a skill was taken:")
        taken = [
            f"{named(campaign.skills[skill].name)} {percent(wars.skills[skill] / wars.games)}"
            for skill in _offered(campaign)
        ]
        yield from flowed(taken)


def _sector_rows(campaign: Campaign, wars: WarTally, by_id: bool) -> Iterator[list[str]]:
    yield ["", _("picked"), *map(side_name, Side)]
    for sector in _by_id(campaign) if by_id else campaign.all_sectors:
        there = wars.at(sector.id)
        shares = (percent(there.share(side)) for side in Side if there.games)
        name = sector.id if by_id else named(sector.scenario.name)
        yield [name, percent(there.games / wars.games), *shares]


def _by_id(campaign: Campaign) -> list[Sector]:
    """Each generated war has its sectors in another order, which one seed's report must not."""
    return [*sorted(campaign.sectors.values(), key=lambda sector: sector.id), campaign.last]


def _offered(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(skill.id for rank in campaign.ranks for skill in rank.skills))
