"""Where to connect: the hosts that are on the LAN now, those used before, or any address."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, Static

from firephase.locales import _
from firephase.protocol.messages import DEFAULT_PORT
from firephase_client.address import same_address
from firephase_client.connection.discovery import LanHost
from firephase_client.ui.kit.fields import TextField
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

_LONGEST_ADDRESS = 2000  # a whole invitation fits
_REFRESH = 0.25


class HostsPage(Page[str]):
    """It closes with the address to connect to.

    The keys stay with the address field, and choosing a row fills it in. So Enter always goes where
    the field says, however the list shifts. With no `found`, nobody is looking for hosts.
    """

    AUTO_FOCUS = "TextField"

    def __init__(
        self,
        heading: str,
        found: Callable[[], list[LanHost]] | None,
        visited: Mapping[str, str | None],
        address: str,
        error: str = "",
    ) -> None:
        """`visited` has the addresses used before, each with the key that is pinned for it."""
        super().__init__(heading)
        self._found, self._visited, self._error = found, visited, error
        self._rows: dict[str, list[Span]] = {}
        self._table = _HostTable(self._click)
        self._status = Static(classes="remark")
        example = f"192.168.1.20:{DEFAULT_PORT}"
        self._field = TextField(address, longest=_LONGEST_ADDRESS, example=example)
        self._field.select_on_focus = not error  # after an error it is mended, not typed over
        self._untouched = not (address or error)

    def body(self) -> ComposeResult:
        """The list, any error, and the address field."""
        yield from (self._table, self._status)
        with Horizontal(id="address"):
            yield from (Label(literal(_("Address"))), self._field)
        about = _("Type the address that the host was shown, or paste his whole invitation.")
        yield Static(literal(self._error or about), classes="error" if self._error else "remark")

    def shortcuts(self) -> list[Shortcut]:
        """Enter connects, and Up and Down go through the list."""
        keys = [Shortcut("enter", _("Connect").lower(), self._connect)]
        if self._rows:
            keys.append(Shortcut("down", _("next host"), partial(self._step, 1)))
            keys.append(Shortcut("up", "", partial(self._step, -1)))
        return keys

    def on_mount(self) -> None:
        """Starts to follow the LAN."""
        self._list_hosts()
        self.set_interval(_REFRESH, self._list_hosts)

    def on_input_changed(self) -> None:
        """The highlight follows the field."""
        self._untouched = self._untouched and not self._field.value
        self._table.highlight(self._row)

    def _connect(self) -> None:
        if address := self._field.value.strip():
            self.close(address)

    def _list_hosts(self) -> None:
        hosts = self._found() if self._found else []
        if not self._found:
            status = _("Looking for hosts on your network is turned off.")
        else:
            status = "" if hosts else _("Looking for hosts on your network…")
        self._status.update(literal(status), layout=False)
        if (rows := _rows(hosts, self._visited)) != self._rows:
            self._rows = rows
            self._table.show(rows)
            if self._untouched and rows:
                self._fill(next(iter(rows)))
            self._table.highlight(self._row)
            self.repaint()

    @property
    def _row(self) -> int | None:
        """The one whose address is in the field."""
        typed = self._field.value
        return next((n for n, row in enumerate(self._rows) if same_address(row, typed)), None)

    def _step(self, by: int) -> None:
        row = min(by, 0) if self._row is None else self._row + by
        self._fill(list(self._rows)[row % len(self._rows)])

    def _click(self, row: int) -> None:
        if row == self._row:
            self._connect()
        else:
            self._fill(list(self._rows)[row])

    def _fill(self, address: str) -> None:
        self._field.value = address
        self._field.select_all()


class _HostTable(Table):
    """It never takes the focus, and may have no row highlighted."""

    can_focus = False

    def __init__(self, on_row: Callable[[int], None]) -> None:
        super().__init__(_("Server"), _("Address"), "")
        self._on_row = on_row

    def highlight(self, row: int | None) -> None:
        self.show_cursor = row is not None
        self.move_cursor(row=row or 0)
        self._mark(self.cursor_row, "▸")

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if 0 <= (row := event.style.meta.get("row", -1)) < self.row_count:
            self._on_row(row)


def _rows(hosts: Sequence[LanHost], visited: Mapping[str, str | None]) -> dict[str, list[Span]]:
    """Gives each server one row, however many addresses lead to it."""
    rows, keys = {}, {host.key for host in hosts}
    for host in hosts:
        note = _("password") if host.locked else _("on your network")
        rows[host.address] = [Span(host.name, "title"), Span(host.address), Span(note, "good")]
    for address, key in visited.items():
        if not ((key and key in keys) or any(same_address(address, listed) for listed in rows)):
            rows[address] = [Span(""), Span(address), Span(_("used before"), "dim")]
            keys.add(key)
    return rows
