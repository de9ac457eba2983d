"""Changing which key does what on the battle screen."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from firephase.locales import _
from firephase_client.keys import FIXED_KEYS, LAYOUTS, Action, Group, Keymap, hotkey, key_name
from firephase_client.ui.kit.dialogs import Confirm, Dialog, Menu, MenuItem
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.literal import literal
from firephase_client.ui.pages.help import key_names
from firephase_client.ui.text import Span


def layout_name(keymap: Keymap) -> str:
    """Which of the ready layouts this is, in words."""
    ready = (name for name, keys in LAYOUTS.items() if Keymap(keys).overrides == keymap.overrides)
    return _layout_label(name) if (name := next(ready, None)) else _("your own")


def _layout_label(name: str) -> str:
    return {"default": _("the standard keys"), "vi": _("vi: h j k l move")}.get(name, name)


class RemapPage(Page[Keymap]):
    """Every action with its keys. It closes with the keymap as the user leaves it."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__(_("Keys"), _("* changed"))
        self._keymap = keymap
        self._table = Table(_("Key"), _("What it does"))
        self._conflicts = Static(classes="error")

    def body(self) -> ComposeResult:
        """Any conflicts, and the table."""
        yield self._conflicts
        yield self._table

    def on_mount(self) -> None:
        self._use(self._keymap)

    def shortcuts(self) -> list[Shortcut]:
        """Changing the highlighted action's keys, or all of them."""
        action = Action(self._table.chosen or Action.HELP)
        return [
            Shortcut("enter", _("change"), lambda: self.start(self._ask_key(action))),
            Shortcut("a", _("add"), lambda: self.start(self._ask_key(action, adding=True))),
            Shortcut("r", _("reset"), lambda: self.start(self._bind(action, action.default_keys))),
            Shortcut("v", _("vi, or reset all"), lambda: self.start(self._pick_layout())),
            Shortcut("delete", _("no key"), lambda: self.start(self._bind(action, ()))),
        ]

    def way_out(self) -> Shortcut:
        """Esc keeps the changes."""
        return Shortcut("escape", _("done"), partial(self.close, self._keymap))

    async def _ask_key(self, action: Action, *, adding: bool = False) -> None:
        if key := await self.app.push_screen_wait(KeyPrompt(_(action.help))):
            await self._bind(action, (*self._keymap.keys(action), key) if adding else (key,))

    async def _bind(self, action: Action, keys: tuple[str, ...]) -> None:
        """A key that another action has is taken from it, if the user agrees."""
        keymap = self._keymap.rebound(action, keys)
        for key, *pair in keymap.conflicts():
            if action not in pair:
                continue
            other = pair[pair[0] is action]
            words = _("{key} is the key for “{action}”. Take it from there?")
            text = words.format(key=key_name(key), action=_(other.help))
            if not await self.app.push_screen_wait(
                Confirm(_("That key is taken"), text, _("take"))
            ):
                return
            keymap = keymap.rebound(other, [kept for kept in keymap.keys(other) if kept != key])
        self._use(keymap)

    async def _pick_layout(self) -> None:
        items = [MenuItem(name, _layout_label(name)) for name in LAYOUTS]
        if name := await self.app.push_screen_wait(Menu(_("Replace all keys with"), items)):
            self._use(Keymap(LAYOUTS[name]))

    def _use(self, keymap: Keymap) -> None:
        self._keymap, changed = keymap, keymap.overrides
        groups = list(Group)
        self._table.show(
            {
                action: [
                    Span(key_names(keymap, action) + " *" * (action in changed), "key"),
                    Span(_(action.help)),
                ]
                for action in sorted(Action, key=lambda action: groups.index(action.group))
            }
        )
        conflicts = keymap.conflicts()
        self._conflicts.display = bool(conflicts)
        for key, first, second in conflicts[:1]:
            words = _("{key} is the key for both “{first}” and “{second}”. Change one of them.")
            uses = {"first": _(first.help), "second": _(second.help)}
            self._conflicts.update(literal(words.format(key=key_name(key), **uses)))


class KeyPrompt(Dialog[str]):
    """It closes with the next key that is pressed."""

    def __init__(self, purpose: str) -> None:
        super().__init__(_("Press the new key"))
        self._purpose, self._refusal = purpose, Static(classes="error")
        self._refusal.display = False

    def body(self) -> ComposeResult:
        """What the key will do."""
        yield Static(literal(self._purpose))
        yield self._refusal

    def take_key(self, key: str, event: events.Key) -> bool:
        """Any key will do but the fixed ones."""
        if key == "escape":
            self.close(None)
        elif key in FIXED_KEYS:
            words = _("{key} always keeps its use. Press another.").format(key=key_name(key))
            self._refusal.update(literal(words))
            self._refusal.display = True
        else:
            self.close(hotkey(event.key, event.character, keep_case=True))
        return True
