"""`firephase serve`."""

from pathlib import Path
from typing import Any

import click

from firephase import load_ruleset
from firephase.locales import _
from firephase.protocol.messages import DEFAULT_PORT
from firephase_client.cli.options import PATH, rules_option
from firephase_client.hosting.opening import Reach, serve_until_stopped
from firephase_client.launch.running import new_password, password_from_environment, run
from firephase_client.user.home import server_folder
from firephase_client.user.settings import Settings
from firephase_client.user.shelf import open_ruleset
from firephase_server.settings import ServerSettings


@click.command(epilog="Example: firephase serve --lan --ssh-port 7322")
@click.option("--lan", is_flag=True, help="Let in the other machines of your network too.")
@click.option("--public", is_flag=True, help="Let in anyone, from the internet too.")
@click.option("--no-announce", is_flag=True, help="With --lan, stay off the lists of hosts nearby.")
@click.option(
    "--port",
    default=DEFAULT_PORT,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 picks a free one.",
)
@click.option(
    "--ssh-port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Also let people in by ssh://, and with plain ssh.",
)
@click.option("--data", type=PATH, metavar="DIR", help="Where battles are kept.")
@click.option(
    "--ask-password",
    is_flag=True,
    help="Prompt for a password that everyone will need. Or set FIREPHASE_PASSWORD.",
)
@rules_option
@click.option(
    "--missions",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Offer each scenario there to everyone.",
)
@click.option(
    "--grace",
    default=120,
    type=click.FloatRange(0),
    metavar="SECONDS",
    help="Away this long, a player can be claimed against.",
)
@click.option(
    "--keep-finished",
    type=click.IntRange(1, 100_000),
    metavar="DAYS",
    help="Delete finished battles after this long. By default all are kept.",
)
@click.option(
    "--bots",
    default=8,
    type=click.IntRange(0),
    metavar="N",
    help="The most lobby bots that play at once.",
)
@click.option(
    "--ssh-logins",
    default=32,
    type=click.IntRange(1),
    metavar="N",
    help="The most SSH guests at once.",
)
@click.option(
    "--ssh-idle",
    default=1800,
    type=click.FloatRange(1),
    metavar="SECONDS",
    help="With no key this long, a login is closed.",
)
@click.option("--no-page", is_flag=True, help="Serve no page for watching in a browser.")
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Another address of the page, as behind a proxy, or a site whose scripts may connect.",
)
def serve(
    lan: bool,
    public: bool,
    no_announce: bool,
    port: int,
    ssh_port: int | None,
    data: Path | None,
    ask_password: bool,
    rules: Path | None,
    no_page: bool,
    origins: tuple[str, ...],
    **limits: Any,
) -> None:
    """Host battles, until Ctrl+C. They are saved as they are played."""
    ruleset, prompt = open_ruleset(rules) or load_ruleset(), _("A password for the server: ")
    password = new_password(prompt) if ask_password else password_from_environment()

    settings = ServerSettings(ruleset, password, page=not no_page, **limits)
    allowed = [origin.rstrip("/") for origin in origins]
    announce = None if no_announce or not Settings.load().discovery else ""
    ssh_ports = [] if ssh_port is None else [ssh_port]
    reach = Reach([port], ssh_ports, lan or public, public, allowed, announce)
    run(serve_until_stopped(data or server_folder(), settings, reach))
