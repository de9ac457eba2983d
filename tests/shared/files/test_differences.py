"""A host's edits to the tables are told to those who play by them."""

import pytest

from firephase import load_ruleset, parse_ruleset
from firephase.files.differences import differences
from firephase.protocol import messages as m
from firephase.protocol.records import record_text
from tests.support.logs import begun
from tests.support.processes import firephase

SOURCE = load_ruleset().source
EDITED = SOURCE.replace(f"dodge = {load_ruleset().dodge}", "dodge = 2")


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (SOURCE, ()),
        (f"# A comment changes nothing.\n{SOURCE}".replace('en = "', 'en = "Our '), ()),
        (EDITED, ("dodge",)),
        (SOURCE.replace("[vehicles.osh-23]", "[vehicles.gun]"), ("types.osh-23", "types.gun")),
    ],
    ids=["same", "words", "number", "renamed"],
)
def test_differences_are_those_that_change_play(text, places):
    assert differences(parse_ruleset(text)) == places


async def test_the_lobby_names_them(net):
    await net.start()
    await net.create("before")
    await net.stop()
    await net.start(ruleset=parse_ruleset(EDITED))
    await net.create("after")
    lobby = await net.server.ask(m.Browse(), m.Lobby)
    assert lobby.edited == ("dodge",)
    assert {b.battle: b.edited for b in lobby.battles} == {"before": (), "after": ("dodge",)}


@pytest.mark.parametrize(("text", "told"), [(SOURCE, False), (EDITED, True)], ids=["no", "yes"])
def test_verify_names_them(tmp_path, text, told):
    (record := tmp_path / "yard.jsonl").write_text(record_text(begun(ruleset=text).entries))
    done = firephase("verify", record)
    assert done.returncode == 0
    assert ("differ from the built-in ones: dodge\n" in done.stdout) == told
