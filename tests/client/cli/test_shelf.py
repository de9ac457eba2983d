"""The user's own missions on the command line."""

import json

import pytest

from firephase import load_mission, load_scenario
from firephase.files.missions import BUILT_IN_IDS
from firephase.files.text import FileError
from firephase_client.user.shelf import open_mission, shelf_folder
from tests.support.own_files import PICKET, SCOUTS, fill_shelf
from tests.support.processes import firephase, one_line


@pytest.fixture
def shelf():
    return fill_shelf(shelf_folder())


def test_a_mission_and_a_ruleset_go_by_their_names(shelf):
    assert (
        open_mission("Patrol")
        == open_mission("patrol.toml")
        == open_mission(str(shelf / "patrol.toml"))
    )
    assert "scout" in open_mission("duel", "scouts").ruleset.types
    with pytest.raises(FileError, match="did you mean 'patrol'"):
        open_mission("patrl")


def test_a_built_in_id_and_a_file_here_go_before_the_shelf(shelf, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (shelf / "duel.toml").write_text(PICKET)
    (tmp_path / "patrol.toml").write_text(PICKET)
    assert open_mission("duel") == load_mission("duel")
    assert open_mission("duel.toml").source == open_mission("patrol.toml").source == PICKET


def test_the_list_has_the_users_own_and_names_a_broken_one(shelf):
    done = firephase("missions", "--json")
    listed = [m["id"] for m in json.loads(done.stdout)]
    assert listed == [*BUILT_IN_IDS, "patrol", "picket", "generated-war"]
    assert (done.returncode, "torn.toml" in done.stderr) == (0, True)


def test_a_copy_brings_its_ruleset_and_never_replaces_another(shelf, tmp_path):
    firephase("scenario", "patrol", tmp_path / "copy.toml")
    assert load_scenario(tmp_path / "copy.toml") == open_mission("patrol")
    (tmp_path / "scouts.toml").write_text(SCOUTS + "# mine")
    assert "rename one" in one_line(firephase("scenario", "patrol", tmp_path / "second.toml"))


def test_bots_play_it_through_a_server_that_has_never_seen_it(shelf, processes):
    address = processes.serve().address
    first = processes.start("bot", address, "x", "--mission", "patrol", "--pace", "0")
    first.says("tables differ")
    second = processes.start("bot", address, "x", "--name", "Two", "--pace", "0")
    assert first.wait() == second.wait() == 0
