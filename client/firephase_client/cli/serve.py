"""`firephase serve`."""

from pathlib import Path
from typing import Annotated

import typer

from firephase.protocol.messages import DEFAULT_PORT
from firephase_client.cli.common import Rules, app
from firephase_client.cli.display import Lang


@app.command(epilog="Example: firephase serve --lan")
def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let in other machines too.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = DEFAULT_PORT,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where battles are kept.")
    ] = None,
    rules: Rules = None,
    grace: Annotated[
        float,
        typer.Option(
            min=0, metavar="SECONDS", help="Away this long, a player can be claimed against."
        ),
    ] = 120,
    lang: Lang = None,
) -> None:
    """Host battles, until Ctrl+C. They are saved as they are played."""
    import asyncio
    import logging
    import os

    from firephase import load_ruleset
    from firephase_client.cli.embedded import open_hall
    from firephase_client.cli.invitation import addresses, listen_on
    from firephase_client.cli.running import PASSWORD_VARIABLE, run
    from firephase_client.home import server_folder
    from firephase_client.locales import _
    from firephase_server.settings import Settings

    settings = Settings(load_ruleset(rules), os.environ.get(PASSWORD_VARIABLE) or None, grace)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("firephase_server").setLevel(logging.INFO)

    async def host() -> None:
        hall = open_hall(data or server_folder(), settings)
        try:
            async with await listen_on(hall, port, lan=lan) as listener:
                for address in addresses(listener, lan=lan):
                    print(_("To play:   firephase join {address}").format(address=address))
                    print(
                        _("To watch:  firephase watch {address}").format(address=address),
                        flush=True,
                    )
                await asyncio.Future()
        finally:
            hall.close()

    run(host())
