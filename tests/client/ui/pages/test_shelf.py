"""The user's own missions and rules in the pickers, and the page where he makes them."""

from functools import partial

import pytest

from firephase import load_ruleset, load_scenario
from firephase.locales import set_language
from firephase.protocol.messages import Browse, Lobby
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.making.unit_types import TypeFields
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.own_types import save_type, table_of
from firephase_client.user.shelf import shelf_folder
from firephase_client.user.typed_paths import completed, typed_path
from tests.support.own_files import PICKET, SCOUTS, fill_shelf
from tests.support.screen import running


@pytest.fixture
async def menu():
    async with Embedded(load_ruleset(), ports=(0,)) as hosting:
        yield partial(running, main_menu, hosting)


async def test_an_own_mission_is_picked_and_played_under_its_rules(menu):
    fill_shelf(shelf_folder())
    async with menu() as terminal:
        await terminal.click("Hot-seat")
        await terminal.sees("yours  Night patrol")
        await terminal.sees("types.scout")
        await terminal.keys("enter enter")
        await terminal.sees("Scout")
        assert terminal.unit("eye").type.letter == "Z"


async def test_a_broken_file_shows_its_fault_and_cannot_be_picked(menu):
    fill_shelf(shelf_folder())
    async with menu() as terminal:
        await terminal.click("Hot-seat")
        await terminal.keys("end up enter")
        await terminal.sees("not valid TOML")
        assert "Pick a mission" in terminal.text


async def test_a_built_in_mission_under_picked_rules(menu):
    fill_shelf(shelf_folder())
    async with menu() as terminal:
        await terminal.click("Hot-seat")
        await terminal.keys("down down r down enter")
        await terminal.sees("rules: scouts")
        await terminal.keys("enter enter")
        await terminal.sees("Turn 1")
        battle = terminal.controller.battle
        assert ("scout" in battle.rules.types, battle.map.width) == (True, 24)


async def test_from_a_file_keeps_the_path_after_an_error(menu, tmp_path):
    folder = fill_shelf(tmp_path / "my files")
    async with menu() as terminal:
        await terminal.click("Hot-seat")
        await terminal.keys("end enter")
        await terminal.paste(f"{folder}/patrol.tom")
        await terminal.keys("enter")
        await terminal.sees("No such file")
        await terminal.type("l")
        await terminal.sees("Start")
        await terminal.keys("enter")
        await terminal.sees("Scout")


async def test_a_guest_sees_the_hosts_missions_and_no_file_of_the_machine(net, tmp_path):
    fill_shelf(shelf_folder())
    await net.start(missions=fill_shelf(tmp_path / "offered"))
    async with running(partial(lobby, server=net.server), guest=True) as terminal:
        await terminal.sees("No battles yet")
        await terminal.keys("n")
        await terminal.sees("Find the sentry.")
        await terminal.keys("r end")
        assert "Pick a mission" in terminal.text
        assert not any(word in terminal.text for word in ("yours", "From a file", "torn"))


async def test_an_own_mission_goes_to_a_server_with_its_rules(net):
    fill_shelf(shelf_folder())
    await net.start()
    async with running(partial(lobby, server=net.server)) as terminal:
        await terminal.sees("No battles yet")
        await terminal.keys("n enter")
        await terminal.sees("The tables differ")
        await terminal.keys("enter")
        await terminal.until(lambda: net.battles.rooms)
        (room,) = net.battles.rooms.values()
        assert room.log.battle.units["eye"].type.move == 7


@pytest.mark.parametrize("offers", [True, False])
async def test_a_host_offers_his_shelf_unless_he_unticks_it(menu, offers):
    fill_shelf(shelf_folder())
    async with menu() as terminal:
        await terminal.click("Host")
        await terminal.click("Open to")
        await terminal.sees("this machine only")
        if not offers:
            await terminal.click("My missions")
        await terminal.click("Start")
        await terminal.sees("No battles yet")
        listed = await terminal.app.hosting.hosted.server.ask(Browse(), Lobby)
        assert ("patrol" in listed.missions) == offers
        await terminal.keys("n")
        assert terminal.text.count("Night patrol") == 1


async def test_a_type_is_made_changed_and_deleted_by_keys(menu):
    file = shelf_folder() / "my-units.toml"
    async with menu() as terminal:
        await terminal.click("Make your own")
        await terminal.keys("end up enter")
        await terminal.keys("enter")
        await terminal.type("Лыжник [/")
        await terminal.keys("right down 9 9 9 ctrl+s")
        await terminal.sees("Move: type a number from 0 to 200.")
        await terminal.keys("end ctrl+u 7 , 5 ctrl+s")
        await terminal.sees("Move 7.5.")
        made = load_ruleset(file).types["лыжник"]
        assert (made.name, made.letter, made.cost) == (
            {"en": "Лыжник [/"},
            "A",
            load_ruleset().types["empire-rifleman"].cost,
        )

        file.write_text(file.read_text("utf-8").replace("7.5", "7.5 # on snow"), "utf-8")
        await terminal.keys("enter enter down down 8 ctrl+s")
        assert "move = 8 # on snow" in file.read_text("utf-8")
        await terminal.keys("d y")
        assert load_ruleset(file).types == load_ruleset().types


async def test_a_file_is_added_with_its_ruleset_and_deleting_asks_first(menu, tmp_path):
    folder = fill_shelf(tmp_path / "downloads")
    async with menu() as terminal:
        await terminal.click("Make your own")
        await terminal.keys("end enter")
        await terminal.paste(f"'{folder}/patrol.toml'")
        await terminal.keys("enter")
        await terminal.sees("▸ patrol  Night patrol")
        assert load_scenario(shelf_folder() / "patrol.toml").units[0].type.id == "scout"
        await terminal.keys("down d")
        await terminal.sees("open: patrol.")
        await terminal.keys("n")
        assert (shelf_folder() / "scouts.toml").read_text() == SCOUTS
        await terminal.keys("d y")
        await terminal.sees("patrol  has a fault")


async def test_adding_replaces_no_other_file(menu, tmp_path):
    fill_shelf(shelf_folder())
    (tmp_path / "Picket.toml").write_text(PICKET + "# another")
    async with menu() as terminal:
        await terminal.click("Make your own")
        await terminal.keys("end enter")
        await terminal.paste(str(tmp_path / "Picket.toml"))
        await terminal.keys("enter")
        await terminal.sees("another file of this name")
    assert (shelf_folder() / "picket.toml").read_text() == PICKET


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_form_changes_nothing_that_was_not_touched(language):
    set_language(language)
    rules = load_ruleset()
    for kind in rules.types.values():
        table = table_of(rules, kind)
        assert TypeFields(rules, kind, new=False).table() in (table, table | {"seats": 0})


@pytest.mark.parametrize(
    "text",
    [
        SCOUTS,
        SCOUTS.rstrip() + " # no last line end",
        'extends = "built-in"\nsoldiers.empire-crew.move = 6\n',
        'extends = "built-in"\nsoldiers = { empire-crew = { move = 6 } }\n',
        load_ruleset().source,
    ],
    ids=["tables", "unended", "dotted", "inline", "whole"],
)
def test_a_type_is_added_to_a_file_however_it_is_written(tmp_path, text):
    (file := tmp_path / "r.toml").write_text(text, "utf-16")
    before = load_ruleset(file)
    for new, like in (("a", before.types["steel-medic"]), ("b", before.types["khshal"])):
        save_type(file, new, like, table_of(before, like))
    after = dict(load_ruleset(file).types)
    assert (after.pop("a").move, after.pop("b").armour) == (
        before.types["steel-medic"].move,
        like.armour,
    )
    assert after == before.types


@pytest.mark.parametrize(
    "typed", ["{}/a b.toml", "'{}/a b.toml'", '"{}/a b.toml"', "file://{}/a%20b.toml", "~/a b.toml"]
)
def test_a_path_as_a_terminal_drops_it(tmp_path, monkeypatch, typed):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert typed_path(typed.format(tmp_path)) == tmp_path / "a b.toml"


def test_a_path_is_completed_to_a_file_of_its_kind(tmp_path):
    fill_shelf(tmp_path / "maps")
    (tmp_path / "maps" / "pa.txt").touch()
    assert completed(f"{tmp_path}/maps/pa", ".toml") == f"{tmp_path}/maps/patrol.toml"
    assert completed(f"{tmp_path}/nowhere/\0", ".toml") is None
