"""The screen's floor: a Textual app that does nothing but count keys."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Empty(App[None]):
    keys = 0

    def compose(self) -> ComposeResult:
        yield Static("ready")

    def on_key(self) -> None:
        self.keys += 1
        self.query_one(Static).update(str(self.keys), layout=False)


Empty().run()
