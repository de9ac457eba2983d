"""The network's floor: websockets and nothing else. It echoes, or broadcasts what begins with *.

Given the file of a certificate, it does so over asyncio's TLS.
"""

import asyncio
import ssl
import sys

from websockets.asyncio.server import ServerConnection, broadcast, serve


async def attend(connection: ServerConnection) -> None:
    async for frame in connection:
        if frame[:1] == b"*":
            broadcast(connection.server.connections, frame)
        else:
            await connection.send(frame)


async def main(certificate: str | None = None) -> None:
    tls = None
    if certificate:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
    options = {"compression": None, "backlog": 1024, "ssl": tls}
    async with await serve(attend, "127.0.0.1", 0, **options) as server:
        print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await asyncio.sleep(600)  # it stops by itself


asyncio.run(main(*sys.argv[1:]))
