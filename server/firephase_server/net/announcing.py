"""Telling the LAN that this server is here, by multicast DNS."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from firephase.protocol.addresses import MAX_HOST_NAME, SERVICE_TYPE
from firephase_server.net.ports import lan_addresses

logger = logging.getLogger(__name__)

LIFETIME = 10  # seconds for which listeners believe it, so that they soon drop a crashed host
_LOOK = 2  # seconds between two looks at the addresses
_GOODBYE = 0.5


@asynccontextmanager
async def announcing(
    name: str, port: int, ssh_port: int | None, fingerprint: str, *, locked: bool
) -> AsyncIterator[None]:
    """Announces the server, and on leaving that it has gone. A failure stops nothing else."""
    text = {"name": name[:MAX_HOST_NAME], "locked": str(int(locked)), "key": fingerprint}
    if ssh_port:
        text["ssh"] = str(ssh_port)
    task = asyncio.create_task(_keep_announcing(port, text))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=_GOODBYE)


async def _keep_announcing(port: int, text: dict[str, str]) -> None:
    """Begins again whenever the machine's addresses change, and a while after a failure."""
    last_fault = ""
    while True:
        try:
            if addresses := lan_addresses():
                await _announce_while_at(addresses, port, text)
                continue
        except (OSError, RuntimeError, ZeroconfError) as error:
            if last_fault != (last_fault := repr(error)):
                logger.warning("the server is not announced on the LAN: %s", last_fault)
        await asyncio.sleep(_LOOK)


async def _announce_while_at(addresses: list[str], port: int, text: dict[str, str]) -> None:
    # What people read goes in the text record. So this name needs no check for a clash.
    unique = f"firephase-{secrets.token_hex(6)}"
    service = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{unique}.{SERVICE_TYPE}",
        port,
        properties=text,
        server=f"{unique}.local.",
        parsed_addresses=addresses,
        host_ttl=LIFETIME,
    )
    async with AsyncZeroconf(addresses) as zeroconf:
        repeats = await zeroconf.async_register_service(service, cooperating_responders=True)
        try:
            while lan_addresses() == addresses:  # noqa: ASYNC110 - no system tells of it alike
                await asyncio.sleep(_LOOK)
        finally:
            asyncio.ensure_future(repeats).cancel()  # or one could follow the goodbye
