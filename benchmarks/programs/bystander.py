"""python -m benchmarks.programs.bystander ADDRESS

Pings a server until its own input ends, and then prints its longest wait in milliseconds.
"""

import asyncio
import sys

from benchmarks.servers import Running, dial
from firephase.protocol import messages as m
from firephase.protocol.codec import encode

_PINGS_A_CONNECTION = 900  # the server limits them


async def longest_wait(server: Running) -> float:
    ended, longest = asyncio.create_task(asyncio.to_thread(sys.stdin.read)), 0.0
    while not ended.done():
        async with await dial(server) as connection:
            await connection.send(encode(m.Hello(m.VERSION)))
            if not longest:
                print("ready", flush=True)
            for _ping in range(_PINGS_A_CONNECTION):
                longest = max(longest, 1000 * await (await connection.ping()))
                if (await asyncio.wait([ended], timeout=0.002))[0]:
                    break
    return longest


print(asyncio.run(longest_wait(Running(sys.argv[1], 0, 0))))
