"""`firephase discover`."""

from collections.abc import Iterator, Sequence

import click

from firephase.locales import _
from firephase_client.cli.options import json_option
from firephase_client.connection import discovery
from firephase_client.connection.discovery import LanHost
from firephase_client.launch.running import run
from firephase_client.reports.columns import Words, columns, dim, show, show_json


@click.command(epilog="Example: firephase discover --json")
@json_option
def discover(as_json: bool) -> None:
    """List the servers that announce themselves on your network."""
    hosts = run(discovery.discover())
    if as_json:
        show_json([host._asdict() for host in hosts])
    else:
        show(_host_lines(hosts))


def _host_lines(hosts: Sequence[LanHost]) -> Iterator[Words]:
    """Yields a line for each host, and then how to go there."""
    if not hosts:
        yield _("No host was found. Some networks block this: ask the host for his address.")
        return
    rows = [
        (host.name, host.address, host.ssh or "", dim(_("password") if host.locked else ""))
        for host in hosts
    ]
    yield from columns(rows)
    yield _("To play:   firephase join {address}").format(address=hosts[0].address)
