"""Whatever the text, a reader gives something playable or a `FileError`."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firephase import (
    Battle,
    FileError,
    legal_attacks,
    load_scenario,
    odds,
    parse_ruleset,
    parse_scenario,
)
from firephase.rules.model.orders import Withdraw
from firephase_client.reports.check import campaign_lines
from tests.support.drawn import RULES
from tests.support.wars import RAID, after, to_turn_1

FARM = (Path(__file__).parents[2] / "data" / "farm-gate.toml").read_text("utf-8")
MISSION = f"""{FARM}
[[units]]
id = "car"
type = "amolo"
side = "empire"
at = "A1"

[[units]]
id = "rider"
type = "empire-medic"
side = "empire"
inside = "car"

[[objectives]]
kind = "break-through"
name = {{ en = "gate" }}
side = "steel"
points = 2
cells = ["A1:B2"]
units = ["tank"]
"""

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
ODD_VALUES = st.sampled_from(
    (
        *("0", "1", "-1", "3", "7", "999", "1.5", "nan", "inf", "1e999", "0x" + "f" * 5000),
        *("true", "false", "1979-05-27", "07:32:00", "[]", "[[]]", "[1]", '[""]', "[{}]", "{}"),
        *('""', '" "', '":"', '"A0"', '"car"', '"rider"', '"flame"', '"\\u0000"', '{ "" = "" }'),
    )
)


@st.composite
def damaged(draw: st.DrawFn, text: str) -> str:
    """Mostly still TOML, so that the damage gets past the parser."""
    for _ in range(draw(st.integers(1, 3))):
        pattern, new = draw(
            st.sampled_from(
                (
                    (r'(?<== )(?:"[^"\n]+"|[\w.]+)', ODD_VALUES),
                    (r"(?<== )[\[{].*", ODD_VALUES),
                    (r"(?m)^[\w\[].*", st.just("")),
                    (r"[\w-]+", st.sampled_from(sorted(set(re.findall(r"[\w-]+", text))))),
                    (r"\S", st.text(max_size=3)),
                )
            )
        )
        start, end = draw(st.sampled_from([found.span() for found in re.finditer(pattern, text)]))
        text = text[:start] + draw(new) + text[end:]
    return text


def play_with(scenario) -> None:
    battle = Battle.start(scenario)
    for unit in battle.units.values():
        for plan in legal_attacks(battle, unit):
            assert all(sum(odds(shot).values()) == 1 for shot in plan.shots)


@seeded
@given(damaged(MISSION))
def test_a_damaged_scenario(text):
    with suppress(FileError):
        play_with(parse_scenario(text, RULES))


@seeded
@given(damaged(RAID))
def test_a_damaged_campaign(text):
    """One that is read can be explained, and played to its last battle by the proposed orders."""
    with suppress(FileError):
        campaign = parse_scenario(text, RULES)
        assert list(campaign_lines(campaign))
        battle = to_turn_1(Battle.start(campaign))
        while not battle.war.at_last_battle:
            battle = to_turn_1(after(battle, Withdraw()))


@seeded
@given(damaged(RULES.source))
def test_a_damaged_ruleset(text):
    with suppress(FileError):
        play_with(parse_scenario(MISSION, parse_ruleset(text)))


@seeded
@given(st.text("[]{}=,.\"'\\#\n\r a1") | st.text())
def test_any_text(text):
    for parse in (parse_ruleset, parse_scenario):
        with pytest.raises(FileError):
            parse(text)


@seeded
@given(data=st.tuples(st.sampled_from((b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0")), st.binary()))
def test_any_bytes(tmp_path_factory, data):
    file = tmp_path_factory.getbasetemp() / "any-bytes.toml"
    file.write_bytes(b"".join(data))
    with pytest.raises(FileError):
        load_scenario(file, RULES)
