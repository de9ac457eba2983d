"""The editor with no screen: strokes, units, history, faults and the file."""

import errno
import os

import pytest
from msgspec.structs import replace

from firephase import Cell, Facing, FileError, Side, load_mission, load_ruleset, load_scenario
from firephase.files.dumping import scenario_text
from firephase.rules.model.grid import Terrain
from firephase.rules.model.objectives import BreakThrough, Capture, Hold
from firephase_client.editor import edits
from firephase_client.editor.brushes import Mirror, ObjectiveBrush, UnitBrush, ZoneBrush
from firephase_client.editor.controller import Editor
from firephase_client.editor.document import Document, Occupied, document_named
from firephase_client.editor.faults import all_faults, plain_faults
from firephase_client.user.own_types import save_type, table_of
from firephase_client.user.shelf import shelf_folder
from tests.support.drawn import at, cells
from tests.support.own_files import spare_files

RIFLEMAN = UnitBrush("empire-rifleman", Side.EMPIRE, Facing.W)
CAR = UnitBrush("amolo", Side.EMPIRE, Facing.W)
TANK = UnitBrush("khshal", Side.STEEL, Facing.E)


@pytest.fixture
def editor():
    return Editor(Document(edits.resized(edits.blank(load_ruleset()), 6, 4)))


def do(editor, brush, *places):
    editor.take(brush)
    for place in places:
        editor.point(at(place))
        editor.apply()


def drawing(editor):
    return " ".join(editor.scenario.map.rows)


def test_a_rectangle_a_fill_and_a_line_are_each_one_step(editor):
    editor.take(Terrain.WALL)
    editor.point(at("C4"))
    editor.set_corner()
    do(editor, Terrain.WALL, "B1")
    editor.take(Terrain.WATER)
    editor.point(at("A2"))
    editor.fill()
    editor.take(Terrain.ROAD)
    for place, done in (("E2", False), ("F4", True)):
        editor.drag(at("D1"), at(place), done=done)
    assert drawing(editor) == "~##=.. ~##.=. ~##.=. ~##..="
    steps = []
    while editor.document.done:
        editor.undo()
        steps.append(editor.scenario.map.rows[0])
    assert steps == ["~##...", ".##...", "......"]
    assert not editor.document.changed
    editor.redo()
    do(editor, Terrain.ROUGH, "F1")
    assert (editor.scenario.map.rows[0], editor.document.undone) == (".##..,", [])


@pytest.mark.parametrize(
    ("mirror", "image"), [(Mirror.ACROSS, "E1"), (Mirror.DOWN, "B4"), (Mirror.TURNED, "E4")]
)
def test_a_mirror_repeats_ground_and_gives_a_zone_to_the_other_side(editor, mirror, image):
    editor.mirror = mirror
    do(editor, Terrain.FOREST, "B1")
    do(editor, ZoneBrush(Side.STEEL), "B1")
    forest = {c for c, ground in editor.scenario.map.terrain.items() if ground is Terrain.FOREST}
    assert forest == cells(f"B1 {image}")
    assert editor.scenario.deployment.zones == {Side.STEEL: cells("B1"), Side.EMPIRE: cells(image)}
    editor.erase()
    assert editor.scenario.deployment is None


def test_units_are_seated_carried_turned_and_removed(editor):
    do(editor, CAR, "A1")
    do(editor, RIFLEMAN, "A1", "A1", "B2")
    assert [unit.inside for unit in editor.scenario.units] == [None, *["e-amolo-1"] * 2, None]
    editor.drag(at("B2"), at("A1"), done=True)
    assert editor.notice == "A1 is taken."
    editor.drag(at("A1"), at("D3"), done=True)
    editor.turn(1)
    assert [(str(u.at), u.facing) for u in editor.here] == [("D3", "NW"), ("D3", "N"), ("D3", "N")]
    editor.erase()
    assert [unit.id for unit in editor.here] == ["e-amolo-1", "e-rifleman-1"]


def test_a_smaller_map_loses_what_falls_off_and_keeps_the_rest_in_place(editor):
    do(editor, TANK, "A1", "F4")
    goal = BreakThrough({}, cells=frozenset(cells("A2 E4")), units=("s-khshal-1",))
    editor.change(edits.with_objective(editor.scenario, 0, goal))
    editor.change(edits.resized(editor.scenario, 4, 3, -2, -1))
    assert [str(unit.at) for unit in editor.scenario.units] == ["D3"]
    assert editor.scenario.objectives == (replace(goal, cells=cells("C3")),)
    assert editor.cell == at("D3")


def faults(scenario):
    steps = all_faults(scenario)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def test_faults_lead_to_their_cell_or_objective_and_slips_follow_once_they_are_mended(editor):
    do(editor, TANK, "A1")
    do(editor, RIFLEMAN, "A4")
    editor.change(edits.painted(editor.scenario, cells("A1 D1 D2 D3 D4"), Terrain.WALL))
    editor.change(edits.with_objective(editor.scenario, 0, Hold({"en": "hill"})))
    assert [fault[1:] for fault in faults(editor.scenario)] == [
        (at("A1"), None, True),
        (None, 0, True),
    ]
    editor.drag(at("A1"), at("B1"), done=True)
    do(editor, ObjectiveBrush(0), "F2")
    (text, cell, _objective, fatal), parked = faults(editor.scenario)
    assert "has only vehicles" in parked.text
    assert ("nobody can reach" in text, cell, fatal) == (True, at("F2"), False)


def test_the_reader_has_the_last_word_on_faults(editor):
    editor.mirror = Mirror.ACROSS
    do(editor, Terrain.WATER, "A1")
    do(editor, ZoneBrush(Side.STEEL), "A1")
    assert plain_faults(editor.scenario) == []
    assert "no free cell" in faults(editor.scenario)[0].text


def test_an_unfinished_scenario_is_saved_and_opened_again(editor, tmp_path):
    do(editor, TANK, "A1")
    editor.change(edits.painted(editor.scenario, cells("A1"), Terrain.WALL))
    editor.change(edits.with_objective(editor.scenario, 0, Capture({})))
    do(editor, ZoneBrush(Side.EMPIRE), "C3")
    editor.document.save(path := tmp_path / "new" / "half.toml")
    assert not editor.document.changed
    assert replace(Document.read(path).scenario, source="") == editor.scenario


@pytest.fixture
def farm(tmp_path):
    path = tmp_path / "farm.toml"
    path.write_text("# Моя ферма\n" + load_mission("skirmish").source, "utf-8")
    return path


def painted(path):
    document = Document.read(path)
    document.change(edits.painted(document.scenario, [Cell(0, 0)], Terrain.WATER))
    return document


def killed(document):
    document.keep_spare()
    document.spare.release()
    return document.spare.file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
def test_a_file_keeps_its_bytes_until_it_is_edited_and_then_its_line_ends(farm, encoding):
    farm.write_bytes(before := farm.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    Document.read(farm).save(farm)
    assert farm.read_bytes() == before
    painted(farm).save(farm)
    kept = encoding if encoding.startswith("utf-8") else "utf-8"
    edited = before.decode(encoding).replace('"""\r\n%', '"""\r\n~', 1)
    assert farm.read_bytes() == edited.encode(kept)


def test_a_full_disk_loses_neither_the_file_nor_the_work(farm, monkeypatch):
    before, document = farm.read_bytes(), painted(farm)
    document.keep_spare()

    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(FileError, match="No space"):
            document.save(farm)
    assert (farm.read_bytes(), document.changed, len(spare_files())) == (before, True, 1)
    document.save(farm)
    assert (load_scenario(farm).map.rows[0][0], spare_files()) == ("~", [])


def test_work_comes_back_after_a_crash_with_the_files_comments(farm):
    document = Document.recovered(killed(painted(farm)))
    assert (document.path, document.changed, len(document.done)) == (farm, True, 1)
    assert not document.changed_on_disk()
    document.save(farm)
    assert farm.read_text("utf-8").startswith("# Моя ферма\n")
    assert (load_scenario(farm).map.rows[0][0], spare_files()) == ("~", [])


def test_an_edit_by_another_program_is_noticed(farm):
    document = painted(farm)
    farm.write_text("# gone")
    with pytest.raises(Occupied, match="changed by another program"):
        document.save(farm)
    assert farm.read_text() == "# gone"


def test_a_missions_own_ruleset_goes_with_it_to_another_folder(editor, tmp_path):
    rules = load_ruleset()
    like = rules.types["steel-sniper"]
    own = save_type(shelf_folder() / "mine.toml", "scout", like, table_of(rules, like))
    editor.change(edits.under_rules(editor.scenario, own, "mine.toml"))
    do(editor, UnitBrush("scout", Side.STEEL, Facing.E), "A1")
    Document.recovered(killed(editor.document)).save(path := tmp_path / "far" / "farm.toml")
    assert load_scenario(path).units[0].type == own.types["scout"]


def test_what_may_follow_edit(farm, monkeypatch):
    monkeypatch.chdir(farm.parent)
    paths = [document_named(name, None).path for name in ("farm.toml", "new.toml", "new", "duel")]
    assert paths == [farm, farm.with_name("new.toml"), shelf_folder() / "new.toml", None]
    farm.write_text(scenario_text(load_mission("duel")).replace("%", "?", 1), "utf-8")
    for name, cause in (("farm.toml", "unknown terrain"), (".", "not an ordinary file")):
        with pytest.raises(FileError, match=cause):
            document_named(name, None)
