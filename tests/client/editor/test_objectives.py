"""No edit changes what an objective means without a word, and one that is idle gets a note."""

import pytest

from firephase import FileError, Side, load_scenario, parse_scenario
from firephase.files.dumping import scenario_text
from firephase.files.scenarios import parse_unfinished
from firephase.rules.model.grid import Facing
from firephase_client.editor import edits
from firephase_client.editor.brushes import ObjectiveBrush, UnitBrush
from firephase_client.editor.controller import Editor
from firephase_client.editor.document import Document
from firephase_client.editor.faults import plain_faults
from firephase_client.editor.warnings import likely_mistakes
from firephase_client.ui.battle.modes.editor.mode import EditorMode
from tests.support.drawn import at
from tests.support.screen import position

LOST = "The objective “Goal” has lost its target. Mark another unit, or delete the objective."
UNITS = ("S steel-smg-gunner A1", "e empire-rifleman A2", "e-sniper-1 empire-sniper R8")


def mission(objective, *units):
    goal = f'objectives = [{{ name = "Goal", {objective} }}]'
    return parse_scenario(position(*(units or UNITS), extra=goal))


def editing(objective):
    return Editor(Document(mission(objective)))


def erase(editor):
    editor.point(at("R8"))
    editor.erase()


def crop(editor):
    editor.change(edits.resized(editor.scenario, 10, 8))


@pytest.mark.parametrize("edit", [erase, crop])
@pytest.mark.parametrize("task", ['"destroy"', '"break-through", cells = ["C3"]'])
def test_an_objective_that_loses_its_only_unit_is_a_fault_until_it_is_mended(task, edit, tmp_path):
    editor = editing(f'kind = {task}, units = ["e-sniper-1"]')
    edit(editor)
    assert [(f.text, f.fatal) for f in plain_faults(editor.scenario)] == [(LOST, True)]
    editor.take(ObjectiveBrush(0))
    assert EditorMode(editor).backdrop()

    editor.document.save(file := tmp_path / "goal.toml")
    with pytest.raises(FileError, match="e-sniper-1"):
        load_scenario(file)
    for reopened in (
        Document.read(file).scenario,
        parse_unfinished(scenario_text(editor.scenario)),
    ):
        assert [fault.text for fault in plain_faults(reopened)] == [LOST]

    editor.take(UnitBrush("empire-sniper", Side.EMPIRE, Facing.W))
    editor.point(at("B2"))
    editor.apply()
    assert plain_faults(editor.scenario), "a new unit took the place of the target unasked"
    editor.change(edits.named_in(editor.scenario, 0, editor.here[0], named=True))
    assert editor.scenario.objectives[0].units == ("e-sniper-2",)
    assert not plain_faults(editor.scenario)


@pytest.mark.parametrize(
    ("objective", "edit", "notice"),
    [
        ('kind = "destroy", units = ["e", "e-sniper-1"]', erase, "no longer names e-sniper-1"),
        ('kind = "hold", cells = ["I3:L3"]', crop, "has lost some of its cells"),
        (
            'kind = "destroy", units = ["e"]',
            lambda e: e.change(edits.named_in(e.scenario, 0, e.scenario.units[1], named=False)),
            "any unit counts",
        ),
    ],
)
def test_an_edit_that_narrows_or_widens_an_objective_says_so(objective, edit, notice):
    edit(editor := editing(objective))
    assert notice in editor.notice
    assert not plain_faults(editor.scenario)


DESTROY = 'kind = "destroy", side = "steel"'
BREAK = 'kind = "break-through", side = "steel", cells = ["C1"]'
CAPTURE = 'kind = "capture", side = "steel", units = ["t"]'


@pytest.mark.parametrize(
    ("objective", "unit", "note"),
    [
        (DESTROY + ', units = ["e"]', "", None),
        (DESTROY + ', units = ["S"]', "", "on the side that is to destroy it"),
        (DESTROY + ', units = ["d"]', "d empire-sniper D1 damage = 3", "d is lost from the start"),
        (DESTROY, "t dakhsa D1 damage = 3", "scores for nothing: t is lost from the start"),
        (DESTROY + ', units = ["t"]', "t dakhsa D1", "nothing that harms it"),
        (BREAK, "", None),
        (BREAK, "B steel-sniper C1", "B starts on its cells"),
        (BREAK + ', units = ["e"]', "", "not on the side that scores"),
        (BREAK + ', units = ["B"]', "B steel-sniper D1 damage = 3", "lost from the start"),
        (BREAK + ', units = ["B"]', "B steel-sniper D1 damage = 2", "it cannot move"),
        (BREAK + ', units = ["T"]', "T khshal D1 damage = 2", "it cannot move"),
        (BREAK + ', units = ["T"]', "T khshal D1 crewed = false", "no crew to take it"),
        (CAPTURE, "t dakhsa D1 crewed = false", "no crew to take it"),
        (CAPTURE, "t dakhsa D1 damage = 3", "lost from the start"),
        (CAPTURE.replace('"t"', '"T"'), "T khshal D1", "T starts with the scoring side's crew"),
    ],
)
def test_an_objective_that_cannot_score_or_scores_for_nothing_gets_a_note(objective, unit, note):
    units = ["S steel-sniper A1 ammo = { at-grenade = 0 }", "e empire-rifleman A2", unit]
    notes = [mistake.text for mistake in likely_mistakes(mission(objective, *filter(None, units)))]
    assert [note in text for text in notes] == ([True] if note else []), notes


@pytest.mark.parametrize(
    ("terms", "steel", "notes"),
    [
        ("only_soldiers_hold = true\nstakes_rise = [6]", "steel-smg-gunner", []),
        ("", "khshal", []),
        (
            "only_soldiers_hold = true",
            "khshal",
            ["Note: Steel has only vehicles, and only soldiers hold “Goal”."],
        ),
        (
            "turns = 6\nstakes_rise = [4, 7]",
            "khshal",
            ["Note: the stakes would rise in turn 7, but the last turn is 6."],
        ),
    ],
)
def test_terms_that_can_hardly_be_meant_get_a_note(terms, steel, notes):
    goal = f'{terms}\nobjectives = [{{ name = "Goal", kind = "hold", cells = ["C1"] }}]'
    scenario = parse_scenario(position(f"S {steel} A1", "e empire-rifleman A3", extra=goal))
    assert [mistake.text for mistake in likely_mistakes(scenario)] == notes
