"""The one table of keys. The key line, the menu, the help and remapping all read it."""
# ruff: noqa: E501

from enum import Enum, Flag, StrEnum, auto
from typing import NamedTuple

from firephase.locales import N_


class Action(StrEnum):
    """Something that a key can do. Settings store these ids, so they never change."""

    ACCEPT = "accept"
    GO_ON = "go-on"
    REVIEW = "review"
    STOP_REVIEW = "stop-review"
    OTHER_SIDE = "other-side"
    TRY_AGAIN = "try-again"
    OWN_PUZZLE = "own-puzzle"
    PLAY_ON = "play-on"
    HINT = "hint"
    NEXT_ORDER = "next-order"
    PREVIOUS_ORDER = "previous-order"
    NEXT_TURN = "next-turn"
    PREVIOUS_TURN = "previous-turn"
    FIRST_ORDER = "first-order"
    LAST_ORDER = "last-order"
    CONFIRM = "confirm"
    END_PHASE = "end-phase"
    UNDO = "undo"
    ALL = "all"
    GROUP = "group"
    STAY = "stay"
    NEXT_UNIT = "next-unit"
    PREVIOUS_UNIT = "previous-unit"
    TARGET = "target"
    TURN_RIGHT = "turn-right"
    TURN_LEFT = "turn-left"
    FACE = "face"
    SECOND_TARGET = "second-target"
    WEAPON = "weapon"
    TREAT = "treat"
    DANGER = "danger"
    AGAIN = "again"
    NEXT_ENEMY = "next-enemy"
    GO_TO = "go-to"
    DICE = "dice"
    SAFEST = "safest"
    PIN = "pin"
    OVERVIEW = "overview"
    BAIL_OUT = "bail-out"
    CHAT = "chat"
    RESULT = "result"
    MISSION = "mission"
    LOG = "log"
    COMMAND_RANGE = "command-range"
    ZOOM = "zoom"
    LOG_UP = "log-up"
    LOG_DOWN = "log-down"
    LEAVE = "leave"
    HELP = "help"
    MENU = "menu"
    SETTINGS = "settings"
    STANDING_ORDER = "standing-order"
    OFFER_DRAW = "offer-draw"
    WAR_MAP = "war-map"
    WITHDRAW = "withdraw"
    RESIGN = "resign"
    RESTART_LESSON = "restart-lesson"
    NEXT_PUZZLE = "next-puzzle"
    RETRY_PUZZLE = "retry-puzzle"
    SHOW_ANSWER = "show-answer"
    NEXT_BRUSH = "next-brush"
    PREVIOUS_BRUSH = "previous-brush"
    PEN = "pen"
    RECTANGLE = "rectangle"
    FILL = "fill"
    ERASE = "erase"
    REDO = "redo"
    SAVE = "save"
    ADD_UNIT = "add-unit"
    CHANGE_UNIT = "change-unit"
    OBJECTIVES = "objectives"
    ZONE = "zone"
    TERMS = "terms"
    RESIZE = "resize"
    MIRROR = "mirror"
    SIGHT = "sight"
    NEXT_FAULT = "next-fault"
    TRY_OUT = "try-out"
    SIMULATE = "simulate"
    SAVE_AS = "save-as"
    START_OVER = "start-over"
    CURSOR_LEFT = "cursor-left"
    CURSOR_DOWN = "cursor-down"
    CURSOR_UP = "cursor-up"
    CURSOR_RIGHT = "cursor-right"
    CURSOR_UP_LEFT = "cursor-up-left"
    CURSOR_UP_RIGHT = "cursor-up-right"
    CURSOR_DOWN_LEFT = "cursor-down-left"
    CURSOR_DOWN_RIGHT = "cursor-down-right"
    LEAP_LEFT = "leap-left"
    LEAP_DOWN = "leap-down"
    LEAP_UP = "leap-up"
    LEAP_RIGHT = "leap-right"


class Where(Flag):
    """The modes of the battle screen in which a key applies."""

    LIVE = auto()
    LESSON = auto()
    REPLAY = auto()
    EDITOR = auto()
    PUZZLE = auto()
    ORDERS = LIVE | LESSON | PUZZLE
    EVERYWHERE = ORDERS | REPLAY  # that there is a battle
    ANY_MAP = EVERYWHERE | EDITOR


class Group(Enum):
    """A section of the help. Its value is its heading."""

    CURSOR = N_("The cursor")
    ORDERS = N_("Units and orders")
    VIEW = N_("Looking around")
    BATTLE = N_("The battle")
    REPLAY = N_("In a replay")
    LESSON = N_("In a lesson")
    PUZZLE = N_("In a puzzle")
    EDITOR = N_("In the editor")


class KeySpec(NamedTuple):
    """A row of the table. Its texts are translated when they are shown."""

    keys: tuple[str, ...]  # by default. With none, it is only in the menu
    label: str  # in the key line and the menu. With none, it is listed in neither
    help: str
    where: Where
    group: Group


FIXED_KEYS = frozenset(
    {"enter", "space", "escape"}
    | {held + key for held in ("", "shift+") for key in ("tab", "left", "down", "up", "right")}
)
"""These cannot be remapped, so any text may name them, and no remapping locks a player in."""

# In the order of the key line, which leaves off what does not fit.
# fmt: off
KEYS = {
    Action.ACCEPT:            KeySpec(("a",), N_("accept"), N_("accept a draw or a rematch; claim the win"), Where.LIVE, Group.BATTLE),
    Action.GO_ON:             KeySpec(("n",), N_("go on"), N_("the lesson's next step"), Where.LESSON, Group.LESSON),
    Action.REVIEW:            KeySpec(("a",), N_("review"), N_("the review; in it, the next mistake"), Where.REPLAY, Group.REPLAY),
    Action.OTHER_SIDE:        KeySpec(("%",), N_("other side"), N_("in the review, where the other side's chance went"), Where.REPLAY, Group.REPLAY),
    Action.TRY_AGAIN:         KeySpec(("!",), N_("try again"), N_("in the review, try the decision that is shown again"), Where.REPLAY, Group.REPLAY),
    Action.OWN_PUZZLE:        KeySpec(("#",), N_("puzzle"), N_("in the review, keep a missed kill as a puzzle"), Where.REPLAY, Group.REPLAY),
    Action.STOP_REVIEW:       KeySpec(("delete",), N_("stop"), N_("stop the review's work, or go on with it"), Where.REPLAY, Group.REPLAY),
    Action.NEXT_ORDER:        KeySpec(("n", "space"), N_("next"), N_("the next order"), Where.REPLAY, Group.REPLAY),
    Action.PREVIOUS_ORDER:    KeySpec(("p", "backspace"), N_("previous"), N_("the order before"), Where.REPLAY, Group.REPLAY),
    Action.NEXT_TURN:         KeySpec(("]",), N_("next turn"), N_("the start of the next turn"), Where.REPLAY, Group.REPLAY),
    Action.PREVIOUS_TURN:     KeySpec(("[",), N_("turn back"), N_("the start of the turn before"), Where.REPLAY, Group.REPLAY),
    Action.PLAY_ON:           KeySpec(("c",), N_("play on"), N_("play on from here against a bot, as a new battle"), Where.REPLAY, Group.REPLAY),
    Action.FIRST_ORDER:       KeySpec(("home",), "", N_("the start of the battle"), Where.REPLAY, Group.REPLAY),
    Action.LAST_ORDER:        KeySpec(("end",), "", N_("the end of the battle"), Where.REPLAY, Group.REPLAY),
    Action.CONFIRM:           KeySpec(("enter",), N_("select"), N_("move, fire or select, as the line above the keys says"), Where.ANY_MAP, Group.ORDERS),
    Action.NEXT_BRUSH:        KeySpec(("tab",), N_("brush"), N_("the next brush: ground, a unit, an objective or a zone"), Where.EDITOR, Group.EDITOR),
    Action.PREVIOUS_BRUSH:    KeySpec(("shift+tab",), "", N_("the brush before"), Where.EDITOR, Group.EDITOR),
    Action.PEN:               KeySpec(("space",), N_("draw"), N_("draw as the cursor moves, or stop"), Where.EDITOR, Group.EDITOR),
    Action.RECTANGLE:         KeySpec(("c",), N_("rectangle"), N_("set one corner of a rectangle"), Where.EDITOR, Group.EDITOR),
    Action.FILL:              KeySpec(("f",), N_("fill"), N_("fill the patch of like ground"), Where.EDITOR, Group.EDITOR),
    Action.ERASE:             KeySpec(("x", "delete"), N_("erase"), N_("remove the unit, or else what the brush lays down"), Where.EDITOR, Group.EDITOR),
    Action.END_PHASE:         KeySpec(("space",), N_("end turn"), N_("end the phase"), Where.ORDERS, Group.ORDERS),
    Action.ALL:               KeySpec(("*", "ctrl+a"), N_("all"), N_("select all who have still to move; when firing, a plan to fire all"), Where.ORDERS, Group.ORDERS),
    Action.UNDO:              KeySpec(("u",), N_("undo"), N_("take back a move or a stay, until a die is rolled or the phase ends"), Where.ORDERS | Where.EDITOR, Group.ORDERS),
    Action.REDO:              KeySpec(("y", "ctrl+y"), N_("redo"), N_("do again what was taken back"), Where.EDITOR, Group.EDITOR),
    Action.SAVE:              KeySpec(("ctrl+s",), N_("save"), N_("save the file, finished or not"), Where.EDITOR, Group.EDITOR),
    Action.ADD_UNIT:          KeySpec(("a",), N_("add unit"), N_("pick a type of unit to put down, or make a new one"), Where.EDITOR, Group.EDITOR),
    Action.CHANGE_UNIT:       KeySpec(("t",), N_("change unit"), N_("change the unit's side, state or turn of arrival"), Where.EDITOR, Group.EDITOR),
    Action.OBJECTIVES:        KeySpec(("o",), N_("objectives"), N_("add, change or delete an objective"), Where.EDITOR, Group.EDITOR),
    Action.ZONE:              KeySpec(("d",), N_("army zone"), N_("mark where each side places an army that it buys"), Where.EDITOR, Group.EDITOR),
    Action.TERMS:             KeySpec(("i",), N_("mission"), N_("the name, the briefing, the turns and the rules"), Where.EDITOR, Group.EDITOR),
    Action.RESIZE:            KeySpec(("b",), N_("size"), N_("make the map larger or smaller"), Where.EDITOR, Group.EDITOR),
    Action.MIRROR:            KeySpec(("w",), N_("mirror"), N_("repeat each stroke across the map's middle"), Where.EDITOR, Group.EDITOR),
    Action.SIGHT:             KeySpec(("v",), N_("sight"), N_("show what is seen from the cursor's cell"), Where.EDITOR, Group.EDITOR),
    Action.NEXT_FAULT:        KeySpec(("n",), N_("next fault"), N_("go to the next fault"), Where.EDITOR, Group.EDITOR),
    Action.TRY_OUT:           KeySpec(("p",), N_("play"), N_("play it against a bot, for the side under the cursor"), Where.EDITOR, Group.EDITOR),
    Action.SIMULATE:          KeySpec(("s",), N_("balance"), N_("let bots play it many times, and show the balance"), Where.EDITOR, Group.EDITOR),
    Action.SAVE_AS:           KeySpec((), N_("save as"), N_("save the work to another file"), Where.EDITOR, Group.EDITOR),
    Action.START_OVER:        KeySpec((), N_("start from a mission"), N_("replace the work with a mission or a generated map"), Where.EDITOR, Group.EDITOR),
    Action.NEXT_UNIT:         KeySpec(("tab",), N_("unit"), N_("the next unit that has still to act"), Where.EVERYWHERE, Group.ORDERS),
    Action.PREVIOUS_UNIT:     KeySpec(("shift+tab",), "", N_("the unit before"), Where.EVERYWHERE, Group.ORDERS),
    Action.TARGET:            KeySpec(("t",), N_("target"), N_("the next target, best first; when moving, the next cell with a shot"), Where.EVERYWHERE, Group.ORDERS),
    Action.STAY:              KeySpec(("0", "5"), N_("stay"), N_("tick the unit off: it stays, or holds its fire"), Where.ORDERS, Group.ORDERS),
    Action.TURN_RIGHT:        KeySpec(("r",), N_("turn"), N_("turn a vehicle right, before Enter"), Where.ANY_MAP, Group.ORDERS),
    Action.TURN_LEFT:         KeySpec(("e",), "", N_("turn a vehicle left, before Enter"), Where.ANY_MAP, Group.ORDERS),
    Action.FACE:              KeySpec(("f",), N_("face"), N_("aim at another face of a vehicle"), Where.EVERYWHERE, Group.ORDERS),
    Action.SECOND_TARGET:     KeySpec(("s",), N_("2nd target"), N_("a machine gun's second target"), Where.EVERYWHERE, Group.ORDERS),
    Action.WEAPON:            KeySpec(("w",), N_("weapon"), N_("the next weapon; when moving, a preview of its range"), Where.EVERYWHERE, Group.ORDERS),
    Action.TREAT:             KeySpec(("h",), N_("treat"), N_("treat a wounded man"), Where.ORDERS, Group.ORDERS),
    Action.GROUP:             KeySpec(("+",), N_("group"), N_("add the unit to a group, or take it out; a drag boxes a group"), Where.ORDERS, Group.ORDERS),
    Action.DANGER:            KeySpec(("d",), N_("danger"), N_("show the danger on the whole map"), Where.EVERYWHERE, Group.VIEW),
    Action.PIN:               KeySpec(("j",), N_("pin"), N_("keep this enemy's zone on the map, or let it go"), Where.EVERYWHERE, Group.VIEW),
    Action.OVERVIEW:          KeySpec(("m",), N_("overview"), N_("the overview, with one column to a cell"), Where.ANY_MAP, Group.VIEW),
    Action.SAFEST:            KeySpec(("y",), N_("safest"), N_("the cells in reach, safest first; whether a group stops short of danger"), Where.EVERYWHERE, Group.ORDERS),
    Action.NEXT_ENEMY:        KeySpec(("x",), N_("enemy"), N_("the next enemy, nearest first"), Where.EVERYWHERE, Group.CURSOR),
    Action.HINT:              KeySpec(("n",), N_("hint"), N_("a hint, against a bot; the result says that you took it"), Where.LIVE | Where.PUZZLE, Group.ORDERS),
    Action.RETRY_PUZZLE:      KeySpec(("a",), N_("try again"), N_("start the puzzle again"), Where.PUZZLE, Group.PUZZLE),
    Action.SHOW_ANSWER:       KeySpec(("v",), N_("answer"), N_("see the answer played, and why it works"), Where.PUZZLE, Group.PUZZLE),
    Action.NEXT_PUZZLE:       KeySpec(("c",), N_("next puzzle"), N_("go on to the next puzzle"), Where.PUZZLE, Group.PUZZLE),
    Action.BAIL_OUT:          KeySpec(("b",), N_("bail out"), N_("bail out of a vehicle"), Where.ORDERS, Group.ORDERS),
    Action.CHAT:              KeySpec(("c",), N_("chat"), N_("say something to the others"), Where.LIVE, Group.BATTLE),
    Action.RESULT:            KeySpec(("v",), N_("result"), N_("the result, the losses and each side's luck"), Where.LIVE | Where.REPLAY, Group.BATTLE),
    Action.WAR_MAP:           KeySpec(("#",), N_("war map"), N_("in a campaign: the war map, both rosters and the battles so far"), Where.LIVE, Group.BATTLE),
    Action.WITHDRAW:          KeySpec(("!",), N_("withdraw"), N_("in a campaign: give the sector up, and save whom you can"), Where.LIVE, Group.BATTLE),
    Action.MISSION:           KeySpec(("i",), N_("mission"), N_("the briefing, the forces and the whole map"), Where.EVERYWHERE, Group.VIEW),
    Action.LOG:               KeySpec(("l",), N_("log"), N_("the whole log"), Where.EVERYWHERE, Group.VIEW),
    Action.AGAIN:             KeySpec(("p",), N_("last turn"), N_("play the last turn again"), Where.LIVE, Group.VIEW),
    Action.GO_TO:             KeySpec(("g",), N_("go to"), N_("go to a cell by its name"), Where.ANY_MAP, Group.CURSOR),
    Action.DICE:              KeySpec(("k",), N_("dice"), N_("show or hide the dice in the log; a click shows one attack's"), Where.EVERYWHERE, Group.VIEW),
    Action.COMMAND_RANGE:     KeySpec(("o",), N_("command range"), N_("show the commanders' range"), Where.EVERYWHERE, Group.VIEW),
    Action.ZOOM:              KeySpec(("z",), N_("zoom"), N_("larger or smaller cells"), Where.ANY_MAP, Group.VIEW),
    Action.LOG_UP:            KeySpec(("pageup",), "", N_("scroll the log back"), Where.EVERYWHERE, Group.VIEW),
    Action.LOG_DOWN:          KeySpec(("pagedown",), "", N_("scroll the log on"), Where.EVERYWHERE, Group.VIEW),
    Action.LEAVE:             KeySpec(("q",), N_("leave"), N_("leave the battle, which stays saved"), Where.ANY_MAP, Group.BATTLE),
    Action.HELP:              KeySpec(("?", "f1"), N_("help"), N_("the help"), Where.ANY_MAP, Group.BATTLE),
    Action.MENU:              KeySpec(("escape",), N_("menu"), N_("the menu: all commands, a draw, resigning, settings"), Where.ANY_MAP, Group.BATTLE),
    Action.SETTINGS:          KeySpec((), N_("settings"), N_("change the settings"), Where.ANY_MAP, Group.BATTLE),
    Action.STANDING_ORDER:    KeySpec((), N_("standing order"), N_("by correspondence: what crews do in the enemy's turn"), Where.LIVE, Group.BATTLE),
    Action.OFFER_DRAW:        KeySpec((), N_("offer a draw"), N_("offer your opponent a draw"), Where.LIVE, Group.BATTLE),
    Action.RESIGN:            KeySpec((), N_("resign"), N_("give the battle up"), Where.LIVE, Group.BATTLE),
    Action.RESTART_LESSON:    KeySpec((), N_("start the lesson again"), N_("go back to the lesson's first step"), Where.LESSON, Group.LESSON),
    Action.CURSOR_LEFT:       KeySpec(("left", "4"), "", N_("cursor left"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_DOWN:       KeySpec(("down", "2"), "", N_("cursor down"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_UP:         KeySpec(("up", "8"), "", N_("cursor up"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_RIGHT:      KeySpec(("right", "6"), "", N_("cursor right"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_UP_LEFT:    KeySpec(("7",), "", N_("cursor up and left"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_UP_RIGHT:   KeySpec(("9",), "", N_("cursor up and right"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_DOWN_LEFT:  KeySpec(("1",), "", N_("cursor down and left"), Where.ANY_MAP, Group.CURSOR),
    Action.CURSOR_DOWN_RIGHT: KeySpec(("3",), "", N_("cursor down and right"), Where.ANY_MAP, Group.CURSOR),
    Action.LEAP_LEFT:         KeySpec(("shift+left",), "", N_("left as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR),
    Action.LEAP_DOWN:         KeySpec(("shift+down",), "", N_("down as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR),
    Action.LEAP_UP:           KeySpec(("shift+up",), "", N_("up as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR),
    Action.LEAP_RIGHT:        KeySpec(("shift+right",), "", N_("right as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR),
}
# fmt: on
