"""Names, cells and lengths as people type them."""

from fractions import Fraction
from pathlib import Path

import pytest

from firephase import load_ruleset
from firephase.files.names import cell_meant
from firephase.locales import language_meant
from firephase_client.paper.lengths import parse_distance
from firephase_client.paper.shot import NoShot
from firephase_client.reports.naming import type_named, weapon_of

LENGTHS = {
    (Fraction(15, 2), "in"): [
        *("7 1/2in", '7½"', "7 ½ in.", "7-1/2”", "7 1⁄2″", "7 1 / 2 inches", "7,5 дюйма"),
        "7.500in",
    ],
    (Fraction(3, 4), "in"): ["3/4in", "¾''", "0,750in"],
    (Fraction(57, 8), "in"): ["7⅛in", "7.125in"],
    (Fraction(15, 2), ""): ["7½", "7 1/2", "7,5 кл."],
    (1000, "mm"): ["1000mm", "1 000 мм", "1\u202f000mm", "1,000.0mm"],
    (120, "cm"): ["1.2m", "1,2 м", "1m 20cm", "1 метр 20 см"],
    (30, "in"): ["2ft 6in", "2'6\"", "2½ feet", "2 фута 6 дюймов"],
}


@pytest.mark.parametrize(
    ("typed", "length"), [(typed, length) for length, forms in LENGTHS.items() for typed in forms]
)
def test_a_length_is_read_as_a_tape_gives_it(typed, length):
    assert parse_distance(typed) == length


@pytest.mark.parametrize("typed", ["1,000mm", "1.200 мм", "1,500", "7,125in"])
def test_a_mark_that_may_stand_for_thousands_is_not_guessed_at(typed):
    with pytest.raises(ValueError, match=r"ambiguous. Write \d{4} or \d"):
        parse_distance(typed)


@pytest.mark.parametrize("typed", ["71/2in", "1/0", "7 8", "7in 2cm", "2'6", "1,000,000mm", "7²"])
def test_what_has_no_sure_reading_is_refused(typed):
    with pytest.raises(ValueError, match=r"not a distance|ambiguous"):
        parse_distance(typed)


TYPES = {
    "empire-sniper": [
        "снайпер Империи",
        "имперского снайпера",
        "Sniper (Empire)",
        "Empire's sniper",
    ],
    "steel-sniper": ["снайпер Стали", "стальной снайпер", "the sniper of the Steel Warriors"],
    "empire-rifleman": ["стрелка", "стрелок Империи", "imperial rifleman"],
    "empire-machine-gunner": ["пулеметчик империи", "imperial MG", "empire machinegunner"],
    "steel-machine-gunner": ["Пулемётчик (Сталь)", "Steel MG"],
    "steel-at-gunner": ["противотанковый стрелок", "antitank gunner steel"],
    "khshal": ["танк Хшал", "Хшала", "tank Khshal", "ｋｈｓｈａｌ"],
    "dakhsa": ["танк Империи", "Дахсу"],
    "kish-amolo": ["APC", "бронетранспортёр"],
    "osh-23": ["ОШ 23", "противотанковая пушка"],
}


@pytest.mark.parametrize(
    ("typed", "kind"), [(typed, kind) for kind, forms in TYPES.items() for typed in forms]
)
def test_a_type_goes_by_any_form_of_its_name_and_side(typed, kind):
    assert type_named(load_ruleset(), typed).id == kind


@pytest.mark.parametrize("typed", ["снайпера", "танк Стали", "автоматчик Империи", "the", "Сталь"])
def test_a_name_of_several_types_or_of_none_is_refused(typed):
    with pytest.raises(NoShot):
        type_named(load_ruleset(), typed)


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        ("винтовкой", "sand-wasp"),
        ("осколочная граната", "frag-grenade"),
        ("противотанковую гранату", "at-grenade"),
        ("frag grenades", "frag-grenade"),
    ],
)
def test_so_does_a_weapon(typed, weapon):
    rules = load_ruleset()
    assert weapon_of(rules, rules.types["empire-rifleman"], typed) == weapon


def test_a_position_takes_the_same_names(firephase):
    by_id = firephase("resolve farm.toml officer rifleman --weapon stub --dice 3,3,3,4,5")
    names = "'командир Стали' стрелка --weapon Обрубком"
    assert by_id.status == 0
    assert firephase(f"resolve farm.toml {names} --dice 3,3,3,4,5") == by_id


@pytest.mark.parametrize(("typed", "cell"), [("к2", "K2"), ("В 4", "B4"), ("п3", "G3")])
def test_commands_and_files_show_the_cell_that_the_screen_would_go_to(
    firephase, tmp_path, typed, cell
):
    assert str(cell_meant(typed)) == cell
    assert f"type {cell} in Latin" in firephase(f"odds farm.toml tank '{typed}'").err
    farm = tmp_path / "farm.toml"
    farm.write_text(farm.read_text("utf-8").replace('"B4"', f'"{typed}"'), "utf-8")
    assert f"type '{cell}' in Latin" in firephase("check farm.toml").err


@pytest.mark.parametrize("typed", ["cнайпер Империи", "imperial snipеr"])
def test_a_look_alike_from_the_other_layout_is_taken_in_a_type(firephase, typed):
    line = "shot '{}' rifleman --distance 3 --odds --json"
    assert firephase(line.format(typed)).json == firephase(line.format("empire-sniper")).json


@pytest.mark.parametrize("typed", ["RU", "ｒｕ", "ru_RU.UTF-8", "rus", "Russian", "Русский"])
def test_lang_is_read_as_the_settings_read_it(firephase, typed):
    assert firephase(f"odds --lang {typed}").err.startswith("Вызов: firephase odds")
    assert firephase(f"check duel --lang {typed}").out == firephase("check duel --lang ru").out


@pytest.mark.parametrize("typed", ["rumanian", "rue_UA", "r", ""])
def test_another_language_is_not_taken_for_russian(typed):
    assert language_meant(typed) is None


def test_a_position_is_written_with_the_line_ends_and_bom_that_its_file_had(firephase):
    file = Path("farm.toml")
    file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    before = file.read_bytes()
    firephase("resolve farm.toml tank gunner --weapon khshal-gun --dice 5,2 --write farm.toml")
    assert file.read_bytes() != before
    assert file.read_bytes().replace(b"damage = 3\r\n", b"") == before
