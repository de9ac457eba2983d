"""What `firephase shot` prints: the odds, and then what came of the dice."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from firephase.locales import _
from firephase.rules.combat.odds import odds
from firephase.rules.model.ruleset import Ruleset
from firephase.words.names import accuracy_name
from firephase.words.terms import house_rules_notice
from firephase_client.paper.lengths import Length
from firephase_client.paper.sheet import sheet
from firephase_client.paper.shot import TARGET, TableShot, attack_words, outcome_words, type_name
from firephase_client.reports.columns import Words, dim
from firephase_client.reports.odds import chances_json, chances_lines
from firephase_client.reports.resolve import RefereedAttack, account_json, rolls_table, spare_lines


def sheet_lines(rules: Ruleset, scale: Length | None) -> Iterator[Words]:
    for n, (heading, lines) in enumerate(sheet(rules, scale)):
        yield from [""] * bool(n)
        yield Text(heading, "bold")
        yield from (f"  {line}" for line in lines)


def odds_json(made: TableShot, distance: int) -> dict[str, Any]:
    """Returns the exact odds, with the keys that `odds` gives an attack."""
    return {"weapon": made.plan.weapon.id, "distance": distance, **chances_json(made.aimed)}


def result_json(made: TableShot, distance: int, account: RefereedAttack) -> dict[str, Any]:
    """Returns the odds, the target's `state`, and the keys of `resolve`."""
    state = account.resolution.battle.units[TARGET].state
    return {**odds_json(made, distance), "state": state, **account_json(account)}


def odds_lines(made: TableShot, distance: str) -> Iterator[Words]:
    """Yields who attacks whom, what he needs, and the chance of each end."""
    if rules := made.battle.scenario.house_rules:
        yield dim(house_rules_notice(rules))
    yield Text(attack_words(made), "bold")
    yield dim(f"  {distance}")
    yield f"  {accuracy_name(made.aimed.accuracy)}"
    yield from chances_lines(odds(made.aimed))
    if len(made.plan.shots) > 1:
        yield "  " + _("also covers: {units}").format(units=type_name(made.plan.attacker))


def result_lines(made: TableShot, account: RefereedAttack, *, with_rolls: bool) -> Iterator[Words]:
    """Yields the rolls, unless they were told as they fell, and what to mark on the table."""
    for shot in account.shots if with_rolls else ():
        target = account.before.units[shot.target]
        yield ""
        if len(account.shots) > 1:
            yield type_name(target)
        yield from rolls_table(shot, target)
    yield ""
    yield from (Text(words, "bold") for words in outcome_words(made, account.resolution))
    yield from spare_lines(account)
