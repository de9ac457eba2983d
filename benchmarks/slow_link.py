"""A relay on loopback that holds every byte back, to try the game on a slow link.

python -m benchmarks.slow_link 7341 7340   # then: firephase join localhost:7341
"""

import asyncio
import sys
from contextlib import suppress
from functools import partial

DELAY = 0.150  # seconds, each way
LIFETIME = 3600


async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            loop.call_later(DELAY, writer.write, data)
    loop.call_later(DELAY, writer.close)


async def relay(port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))


async def main(near: int, far: int) -> None:
    async with await asyncio.start_server(partial(relay, far), "127.0.0.1", near):
        print(f"127.0.0.1:{near}", flush=True)
        await asyncio.sleep(LIFETIME)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
