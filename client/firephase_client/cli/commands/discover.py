"""`firephase discover`."""

import click

from firephase_client.cli.options import json_option, lang_option
from firephase_client.connection import discovery
from firephase_client.launch.running import run
from firephase_client.reports.columns import show, show_json
from firephase_client.reports.hosts import host_lines


@click.command(epilog="Example: firephase discover --json")
@json_option
@lang_option
def discover(as_json: bool) -> None:
    """List the servers that announce themselves on your network."""
    hosts = run(discovery.discover())
    if as_json:
        show_json([host._asdict() for host in hosts])
    else:
        show(host_lines(hosts))
