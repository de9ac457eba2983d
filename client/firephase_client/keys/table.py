"""The one table of keys. The key line, the menu, the help and remapping all read it."""
# ruff: noqa: E501

from enum import Enum, Flag, StrEnum, auto
from typing import Any, Self

from firephase.locales import N_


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


FIXED_KEYS = frozenset(
    {"enter", "space", "escape"}
    | {held + key for held in ("", "shift+") for key in ("tab", "left", "down", "up", "right")}
)
"""These cannot be remapped, so any text may name them, and no remapping locks a player in."""


class Action(StrEnum):
    """Something that a key can do. Settings store its id, so that never changes.

    Its texts are translated when they are shown.
    """

    default_keys: tuple[str, ...]  # With none, it is only in the menu.
    label: str  # in the key line and the menu. With none, it is listed in neither
    help: str
    where: Where
    group: Group

    def __new__(cls, id: str, *row: Any) -> Self:
        action = str.__new__(cls, id)
        action._value_ = id
        action.default_keys, action.label, action.help, action.where, action.group = row
        return action

    # In the order of the key line, which leaves off what does not fit.
    # fmt: off
    ACCEPT            = "accept",            ("a",), N_("accept"), N_("accept a draw or a rematch; claim the win"), Where.LIVE, Group.BATTLE
    GO_ON             = "go-on",             ("n",), N_("go on"), N_("the lesson's next step"), Where.LESSON, Group.LESSON
    REVIEW            = "review",            ("a",), N_("review"), N_("the review; in it, the next mistake"), Where.REPLAY, Group.REPLAY
    OTHER_SIDE        = "other-side",        ("%",), N_("other side"), N_("in the review, where the other side's chance went"), Where.REPLAY, Group.REPLAY
    TRY_AGAIN         = "try-again",         ("!",), N_("try again"), N_("in the review, try the decision that is shown again"), Where.REPLAY, Group.REPLAY
    OWN_PUZZLE        = "own-puzzle",        ("#",), N_("puzzle"), N_("in the review, keep a missed kill as a puzzle"), Where.REPLAY, Group.REPLAY
    STOP_REVIEW       = "stop-review",       ("delete",), N_("stop"), N_("stop the review's work, or go on with it"), Where.REPLAY, Group.REPLAY
    NEXT_ORDER        = "next-order",        ("n", "space"), N_("next"), N_("the next order"), Where.REPLAY, Group.REPLAY
    PREVIOUS_ORDER    = "previous-order",    ("p", "backspace"), N_("previous"), N_("the order before"), Where.REPLAY, Group.REPLAY
    NEXT_TURN         = "next-turn",         ("]",), N_("next turn"), N_("the start of the next turn"), Where.REPLAY, Group.REPLAY
    PREVIOUS_TURN     = "previous-turn",     ("[",), N_("turn back"), N_("the start of the turn before"), Where.REPLAY, Group.REPLAY
    PLAY_ON           = "play-on",           ("c",), N_("play on"), N_("play on from here against a bot, as a new battle"), Where.REPLAY, Group.REPLAY
    FIRST_ORDER       = "first-order",       ("home",), "", N_("the start of the battle"), Where.REPLAY, Group.REPLAY
    LAST_ORDER        = "last-order",        ("end",), "", N_("the end of the battle"), Where.REPLAY, Group.REPLAY
    CONFIRM           = "confirm",           ("enter",), N_("select"), N_("move, fire or select, as the line above the keys says"), Where.ANY_MAP, Group.ORDERS
    NEXT_BRUSH        = "next-brush",        ("tab",), N_("brush"), N_("the next brush: ground, a unit, an objective or a zone"), Where.EDITOR, Group.EDITOR
    PREVIOUS_BRUSH    = "previous-brush",    ("shift+tab",), "", N_("the brush before"), Where.EDITOR, Group.EDITOR
    PEN               = "pen",               ("space",), N_("draw"), N_("draw as the cursor moves, or stop"), Where.EDITOR, Group.EDITOR
    RECTANGLE         = "rectangle",         ("c",), N_("rectangle"), N_("set one corner of a rectangle"), Where.EDITOR, Group.EDITOR
    FILL              = "fill",              ("f",), N_("fill"), N_("fill the patch of like ground"), Where.EDITOR, Group.EDITOR
    ERASE             = "erase",             ("x", "delete"), N_("erase"), N_("remove the unit, or else what the brush lays down"), Where.EDITOR, Group.EDITOR
    END_PHASE         = "end-phase",         ("space",), N_("end turn"), N_("end the phase"), Where.ORDERS, Group.ORDERS
    ALL               = "all",               ("*", "ctrl+a"), N_("all"), N_("select all who have still to move; when firing, a plan to fire all"), Where.ORDERS, Group.ORDERS
    UNDO              = "undo",              ("u",), N_("undo"), N_("take back a move or a stay, until a die is rolled or the phase ends"), Where.ORDERS | Where.EDITOR, Group.ORDERS
    REDO              = "redo",              ("y", "ctrl+y"), N_("redo"), N_("do again what was taken back"), Where.EDITOR, Group.EDITOR
    SAVE              = "save",              ("ctrl+s",), N_("save"), N_("save the file, finished or not"), Where.EDITOR, Group.EDITOR
    ADD_UNIT          = "add-unit",          ("a",), N_("add unit"), N_("pick a type of unit to put down, or make a new one"), Where.EDITOR, Group.EDITOR
    CHANGE_UNIT       = "change-unit",       ("t",), N_("change unit"), N_("change the unit's side, state or turn of arrival"), Where.EDITOR, Group.EDITOR
    OBJECTIVES        = "objectives",        ("o",), N_("objectives"), N_("add, change or delete an objective"), Where.EDITOR, Group.EDITOR
    ZONE              = "zone",              ("d",), N_("army zone"), N_("mark where each side places an army that it buys"), Where.EDITOR, Group.EDITOR
    TERMS             = "terms",             ("i",), N_("mission"), N_("the name, the briefing, the turns and the rules"), Where.EDITOR, Group.EDITOR
    RESIZE            = "resize",            ("b",), N_("size"), N_("make the map larger or smaller"), Where.EDITOR, Group.EDITOR
    MIRROR            = "mirror",            ("w",), N_("mirror"), N_("repeat each stroke across the map's middle"), Where.EDITOR, Group.EDITOR
    SIGHT             = "sight",             ("v",), N_("sight"), N_("show what is seen from the cursor's cell"), Where.EDITOR, Group.EDITOR
    NEXT_FAULT        = "next-fault",        ("n",), N_("next fault"), N_("go to the next fault"), Where.EDITOR, Group.EDITOR
    TRY_OUT           = "try-out",           ("p",), N_("play"), N_("play it against a bot, for the side under the cursor"), Where.EDITOR, Group.EDITOR
    SIMULATE          = "simulate",          ("s",), N_("balance"), N_("let bots play it many times, and show the balance"), Where.EDITOR, Group.EDITOR
    SAVE_AS           = "save-as",           (), N_("save as"), N_("save the work to another file"), Where.EDITOR, Group.EDITOR
    START_OVER        = "start-over",        (), N_("start from a mission"), N_("replace the work with a mission or a generated map"), Where.EDITOR, Group.EDITOR
    NEXT_UNIT         = "next-unit",         ("tab",), N_("unit"), N_("the next unit that has still to act"), Where.EVERYWHERE, Group.ORDERS
    PREVIOUS_UNIT     = "previous-unit",     ("shift+tab",), "", N_("the unit before"), Where.EVERYWHERE, Group.ORDERS
    TARGET            = "target",            ("t",), N_("target"), N_("the next target, best first; when moving, the next cell with a shot"), Where.EVERYWHERE, Group.ORDERS
    STAY              = "stay",              ("0", "5"), N_("stay"), N_("tick the unit off: it stays, or holds its fire"), Where.ORDERS, Group.ORDERS
    TURN_RIGHT        = "turn-right",        ("r",), N_("turn"), N_("turn a vehicle right, before Enter"), Where.ANY_MAP, Group.ORDERS
    TURN_LEFT         = "turn-left",         ("e",), "", N_("turn a vehicle left, before Enter"), Where.ANY_MAP, Group.ORDERS
    FACE              = "face",              ("f",), N_("face"), N_("aim at another face of a vehicle"), Where.EVERYWHERE, Group.ORDERS
    SECOND_TARGET     = "second-target",     ("s",), N_("2nd target"), N_("a machine gun's second target"), Where.EVERYWHERE, Group.ORDERS
    WEAPON            = "weapon",            ("w",), N_("weapon"), N_("the next weapon; when moving, a preview of its range"), Where.EVERYWHERE, Group.ORDERS
    TREAT             = "treat",             ("h",), N_("treat"), N_("treat a wounded man"), Where.ORDERS, Group.ORDERS
    GROUP             = "group",             ("+",), N_("group"), N_("add the unit to a group, or take it out; a drag boxes a group"), Where.ORDERS, Group.ORDERS
    DANGER            = "danger",            ("d",), N_("danger"), N_("show the danger on the whole map"), Where.EVERYWHERE, Group.VIEW
    PIN               = "pin",               ("j",), N_("pin"), N_("keep this enemy's zone on the map, or let it go"), Where.EVERYWHERE, Group.VIEW
    OVERVIEW          = "overview",          ("m",), N_("overview"), N_("the overview, with one column to a cell"), Where.ANY_MAP, Group.VIEW
    SAFEST            = "safest",            ("y",), N_("safest"), N_("the cells in reach, safest first; whether a group stops short of danger"), Where.EVERYWHERE, Group.ORDERS
    NEXT_ENEMY        = "next-enemy",        ("x",), N_("enemy"), N_("the next enemy, nearest first"), Where.EVERYWHERE, Group.CURSOR
    HINT              = "hint",              ("n",), N_("hint"), N_("a hint, against a bot; the result says that you took it"), Where.LIVE | Where.PUZZLE, Group.ORDERS
    RETRY_PUZZLE      = "retry-puzzle",      ("a",), N_("try again"), N_("start the puzzle again"), Where.PUZZLE, Group.PUZZLE
    SHOW_ANSWER       = "show-answer",       ("v",), N_("answer"), N_("see the answer played, and why it works"), Where.PUZZLE, Group.PUZZLE
    NEXT_PUZZLE       = "next-puzzle",       ("c",), N_("next puzzle"), N_("go on to the next puzzle"), Where.PUZZLE, Group.PUZZLE
    BAIL_OUT          = "bail-out",          ("b",), N_("bail out"), N_("bail out of a vehicle"), Where.ORDERS, Group.ORDERS
    CHAT              = "chat",              ("c",), N_("chat"), N_("say something to the others"), Where.LIVE, Group.BATTLE
    RESULT            = "result",            ("v",), N_("result"), N_("the result, the losses and each side's luck"), Where.LIVE | Where.REPLAY, Group.BATTLE
    WAR_MAP           = "war-map",           ("#",), N_("war map"), N_("in a campaign: the war map, both rosters and the battles so far"), Where.LIVE, Group.BATTLE
    WITHDRAW          = "withdraw",          ("!",), N_("withdraw"), N_("in a campaign: give the sector up, and save whom you can"), Where.LIVE, Group.BATTLE
    MISSION           = "mission",           ("i",), N_("mission"), N_("the briefing, the forces and the whole map"), Where.EVERYWHERE, Group.VIEW
    LOG               = "log",               ("l",), N_("log"), N_("the whole log"), Where.EVERYWHERE, Group.VIEW
    AGAIN             = "again",             ("p",), N_("last turn"), N_("play the last turn again"), Where.LIVE, Group.VIEW
    GO_TO             = "go-to",             ("g",), N_("go to"), N_("go to a cell by its name"), Where.ANY_MAP, Group.CURSOR
    DICE              = "dice",              ("k",), N_("dice"), N_("show or hide the dice in the log; a click shows one attack's"), Where.EVERYWHERE, Group.VIEW
    COMMAND_RANGE     = "command-range",     ("o",), N_("command range"), N_("show the commanders' range"), Where.EVERYWHERE, Group.VIEW
    ZOOM              = "zoom",              ("z",), N_("zoom"), N_("larger or smaller cells"), Where.ANY_MAP, Group.VIEW
    LOG_UP            = "log-up",            ("pageup",), "", N_("scroll the log back"), Where.EVERYWHERE, Group.VIEW
    LOG_DOWN          = "log-down",          ("pagedown",), "", N_("scroll the log on"), Where.EVERYWHERE, Group.VIEW
    LEAVE             = "leave",             ("q",), N_("leave"), N_("leave the battle, which stays saved"), Where.ANY_MAP, Group.BATTLE
    HELP              = "help",              ("?", "f1"), N_("help"), N_("the help"), Where.ANY_MAP, Group.BATTLE
    MENU              = "menu",              ("escape",), N_("menu"), N_("the menu: all commands, a draw, resigning, settings"), Where.ANY_MAP, Group.BATTLE
    SETTINGS          = "settings",          (), N_("settings"), N_("change the settings"), Where.ANY_MAP, Group.BATTLE
    STANDING_ORDER    = "standing-order",    (), N_("standing order"), N_("by correspondence: what crews do in the enemy's turn"), Where.LIVE, Group.BATTLE
    OFFER_DRAW        = "offer-draw",        (), N_("offer a draw"), N_("offer your opponent a draw"), Where.LIVE, Group.BATTLE
    RESIGN            = "resign",            (), N_("resign"), N_("give the battle up"), Where.LIVE, Group.BATTLE
    RESTART_LESSON    = "restart-lesson",    (), N_("start the lesson again"), N_("go back to the lesson's first step"), Where.LESSON, Group.LESSON
    CURSOR_LEFT       = "cursor-left",       ("left", "4"), "", N_("cursor left"), Where.ANY_MAP, Group.CURSOR
    CURSOR_DOWN       = "cursor-down",       ("down", "2"), "", N_("cursor down"), Where.ANY_MAP, Group.CURSOR
    CURSOR_UP         = "cursor-up",         ("up", "8"), "", N_("cursor up"), Where.ANY_MAP, Group.CURSOR
    CURSOR_RIGHT      = "cursor-right",      ("right", "6"), "", N_("cursor right"), Where.ANY_MAP, Group.CURSOR
    CURSOR_UP_LEFT    = "cursor-up-left",    ("7",), "", N_("cursor up and left"), Where.ANY_MAP, Group.CURSOR
    CURSOR_UP_RIGHT   = "cursor-up-right",   ("9",), "", N_("cursor up and right"), Where.ANY_MAP, Group.CURSOR
    CURSOR_DOWN_LEFT  = "cursor-down-left",  ("1",), "", N_("cursor down and left"), Where.ANY_MAP, Group.CURSOR
    CURSOR_DOWN_RIGHT = "cursor-down-right", ("3",), "", N_("cursor down and right"), Where.ANY_MAP, Group.CURSOR
    LEAP_LEFT         = "leap-left",         ("shift+left",), "", N_("left as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR
    LEAP_DOWN         = "leap-down",         ("shift+down",), "", N_("down as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR
    LEAP_UP           = "leap-up",           ("shift+up",), "", N_("up as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR
    LEAP_RIGHT        = "leap-right",        ("shift+right",), "", N_("right as far as the unit can go; five cells when aiming"), Where.ANY_MAP, Group.CURSOR
    # fmt: on
