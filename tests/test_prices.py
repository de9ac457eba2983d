"""scripts/prices.py is run by hand, so a change in the core could break it unseen."""

import json

from click.testing import CliRunner

from firephase import load_ruleset
from scripts import prices
from tests.support.armies import FIELD


def printed(*arguments, stdin=None):
    """The price that it proposes for each type."""
    done = CliRunner().invoke(prices.main, arguments, stdin, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return {name: float(price) for name, price, *_now in map(str.split, done.output.splitlines())}


def test_the_odds_price_every_type_on_sale():
    found = printed("start")
    assert set(found) == {kind.id for kind in load_ruleset().types.values() if kind.cost}
    assert found[prices.YARDSTICK] == prices.YARDSTICK_COST
    assert found["ensar-shail"] > found["khshal"] > found["steel-smg-gunner"]


def test_a_fit_raises_the_type_that_wins_and_lowers_the_one_that_loses():
    def battle(kind, n, share):
        return {"steel": {kind: n}, "empire": {"empire-rifleman": 4}, "close": 0, "share": share}

    yardstick = [battle("steel-smg-gunner", 8, 1), battle("steel-smg-gunner", 1, 0)]
    rows = [*yardstick, battle("steel-sniper", 3, 1), battle("steel-flamer", 3, 0)] * 10
    found = printed("fit", "-", stdin="\n".join(map(json.dumps, rows)))
    types = load_ruleset().types
    sniper, flamer = (found[name] / types[name].cost for name in ("steel-sniper", "steel-flamer"))
    assert sniper > found["khshal"] / types["khshal"].cost > flamer


def test_a_search_is_seeded_and_prices_a_players_own_type(tmp_path):
    (rules := tmp_path / "mine.toml").write_text(
        'extends = "built-in"\n[soldiers.scout]\ncost = 5\narmour = "crew"\n'
        'move = 7\nmove_wounded = 4\nweapons = ["stub"]\n'
    )
    (mission := tmp_path / "field.toml").write_text(FIELD.replace("120", "20"))
    arguments = ["--rules", rules, "--mission", str(mission), "search", "4"]
    one, other = (CliRunner().invoke(prices.main, ["--jobs", n, *arguments]) for n in "12")
    assert (one.exit_code, one.stdout, one.stderr) == (0, other.stdout, other.stderr)
    assert {"steel:", "empire:", "scout"} <= {line.split()[0] for line in one.stderr.splitlines()}


def test_the_witnesses_hold_every_type_that_can_be_paid_for(tmp_path):
    (mission := tmp_path / "field.toml").write_text(FIELD.replace("120", "12"))
    arguments = ["--jobs", "1", "--mission", str(mission), "witness", "1", "-"]
    lines = CliRunner().invoke(prices.main, arguments, "").output.splitlines()
    held = {name for line in lines for name in json.loads(line[line.index("{") :])}
    assert held == {kind.id for kind in load_ruleset().types.values() if kind.cost <= 12}
