"""Telling the LAN that this server is here, by multicast DNS."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from firephase.protocol.addresses import MAX_HOST_NAME, SERVICE_TYPE
from firephase_server.addresses import lan_addresses

logger = logging.getLogger(__name__)

_LIFETIME = 10  # seconds for which listeners believe it, so that a crashed host soon leaves lists


@asynccontextmanager
async def announcing(
    name: str, port: int, ssh_port: int | None, *, locked: bool
) -> AsyncIterator[None]:
    """Announces the server, and on leaving that it has gone. A failure stops nothing else."""
    addresses = lan_addresses()
    try:
        zeroconf = AsyncZeroconf(addresses) if addresses else None
    except (OSError, RuntimeError) as error:
        logger.warning("the server is not announced on the LAN: %s", error)
        zeroconf = None
    if not zeroconf:
        yield
        return
    # What people read goes in the text record. So this name needs no check for a clash.
    unique = f"firephase-{secrets.token_hex(6)}"
    text = {"name": name[:MAX_HOST_NAME], "locked": int(locked)}
    service = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{unique}.{SERVICE_TYPE}",
        port,
        properties=text | ({"ssh": ssh_port} if ssh_port else {}),
        server=f"{unique}.local.",
        parsed_addresses=addresses,
        host_ttl=_LIFETIME,
    )
    async with zeroconf:
        repeats = await zeroconf.async_register_service(service, cooperating_responders=True)
        try:
            yield
        finally:
            asyncio.ensure_future(repeats).cancel()  # or one could follow the goodbye
