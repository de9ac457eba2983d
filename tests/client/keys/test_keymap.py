"""The table of keys, and a user's changes to it."""

import pytest

from firephase.locales import reading
from firephase_client.keys import LAYOUTS, Action, Conflict, Keymap, Where, hotkey, key_name
from firephase_client.keys.keymap import key_meant


def test_no_two_actions_share_an_id():
    assert len(Action.__members__) == len(Action)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_ready_layout_has_no_conflict_and_loses_no_key(layout):
    keymap = Keymap(LAYOUTS[layout])
    assert keymap.conflicts() == []
    assert all(keymap.keys(action) for action in Action if action.default_keys)


def test_one_key_serves_two_modes():
    assert Keymap().action("n", Where.LESSON) is Action.GO_ON
    assert Keymap().action("n", Where.REPLAY) is Action.NEXT_ORDER
    assert Keymap().action("n", Where.LIVE) is Action.HINT
    assert Keymap().action("]", Where.LIVE) is None


def test_a_key_given_twice_in_one_mode_is_a_conflict():
    keymap = Keymap().rebound(Action.ZOOM, ["j"])
    assert keymap.conflicts() == [Conflict("j", Action.ZOOM, Action.PIN)]
    assert keymap.action("z", Where.LIVE) is None
    assert Keymap().rebound(Action.CHAT, ["]"]).conflicts() == []


@pytest.mark.parametrize(
    ("key", "newcomer", "shown"),
    [("+", Action.GROUP, ""), ("0", Action.STAY, "5"), ("*", Action.ALL, "Ctrl+a")],
)
def test_a_users_own_key_stays_his_when_a_release_gives_it_a_use(key, newcomer, shown):
    keymap = Keymap({"zoom": [key]})
    assert keymap.action(key, Where.LIVE) is Action.ZOOM
    assert (keymap.name(Action.ZOOM), keymap.name(newcomer)) == (key, shown)


def test_only_what_differs_is_stored():
    keymap = Keymap({"zoom": ["z"], "danger": ["x"], "of-a-later-release": ["y"]})
    assert keymap.overrides == {"danger": ["x"]}
    vi = Keymap(LAYOUTS["vi"])
    assert all(Keymap(vi.overrides).keys(action) == vi.keys(action) for action in Action)


def test_a_fixed_key_cannot_be_taken_away_or_given_to_another_action():
    keymap = Keymap({"menu": [], "zoom": ["escape", "", "\x1b[2J"], "confirm": ["x"]})
    assert keymap.keys(Action.MENU) == ("escape",)
    assert keymap.keys(Action.ZOOM) == ()
    assert keymap.keys(Action.CONFIRM) == ("x", "enter")


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("h", Action.CURSOR_LEFT),
        ("р", Action.CURSOR_LEFT),
        ("H", Action.LEAP_LEFT),
        ("Р", Action.LEAP_LEFT),
        ("В", Action.DANGER),  # with Caps Lock on
        (",", Action.HELP),
    ],
)
def test_the_vi_keys_on_either_layout(typed, action):
    key = hotkey(typed, typed, keep_case=True)
    assert Keymap(LAYOUTS["vi"]).action(key, Where.LIVE) is action


def test_keys_are_spelled_as_on_a_keyboard():
    names = map(key_name, ("t", "U", "+", "escape", "shift+tab", "ctrl+s", "f1", "space"))
    assert list(names) == ["t", "U", "+", "Esc", "Shift+Tab", "Ctrl+s", "F1", "Space"]


@pytest.mark.parametrize(
    ("written", "pressed"),
    [("F2", "f2"), ("Ctrl + R", "ctrl+r"), ("PgUp", "pageup"), ("я", "z"), ("Я", "Z"), (",", ",")],
)
def test_a_key_may_be_written_as_the_screen_spells_it_or_by_its_russian_letter(written, pressed):
    assert Keymap({"danger": [written]}).keys(Action.DANGER) == (pressed,)


@pytest.mark.parametrize(
    ("key", "name"), [("right", "→"), ("shift+up", "Shift+↑"), ("space", "Пробел")]
)
def test_a_russian_screen_names_no_key_in_english_and_its_names_are_read_back(key, name):
    with reading("ru"):
        assert key_name(key) == name
    assert key_meant(name) == key
