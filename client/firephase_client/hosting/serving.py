"""A server that runs by itself, from its banner to the signal that stops it."""

import asyncio
import logging
import signal
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from firephase.locales import _
from firephase_client.garbage_collection import settle_memory
from firephase_client.hosting.opening import announced, first_free, hosts, invitation, open_server
from firephase_server.settings import Settings


async def serve_until_stopped(
    folder: Path,
    settings: Settings,
    number: int,
    ssh_number: int | None,
    origins: Sequence[str],
    *,
    lan: bool,
    public: bool,
    announce: bool,
) -> None:
    """Opens the ports, says how to join, and serves until SIGINT or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("firephase_server").setLevel(logging.INFO)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_caught: loop.call_soon_threadsafe(stop.set))

    async with AsyncExitStack() as stack:
        port = stack.enter_context(first_free([number], lan=lan))
        ssh_port = None
        if ssh_number is not None:
            ssh_port = stack.enter_context(first_free([ssh_number], lan=lan))
        opened = await stack.enter_async_context(
            open_server(folder, settings, port, origins, ssh_port=ssh_port, public=public)
        )
        if lan and announce:
            await stack.enter_async_context(announced(opened))
        lines = list(invitation(hosts(lan=lan), opened.doors))
        if settings.password:
            lines.append(_("Everyone will be asked for the password."))
        if public:
            lines.append(_("Anyone on the internet who can reach this machine can connect."))
        elif lan:
            lines.append(_("Only your own network can connect. Add --public to let in anyone."))
        else:
            lines.append(_("Only this machine can connect. Add --lan to let in others."))
        lines.append(_("Battles are saved in {folder}. Ctrl+C stops.").format(folder=folder))
        print("\n".join(lines), flush=True)
        settle_memory()
        await stop.wait()
