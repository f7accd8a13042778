"""A GM at another table, in a process of their own, who calls a check every 10 ms.

Calls keep to the clock whether or not the last was answered, so a stall counts for its length.
"""

import asyncio
import json
import sys
import time

from tests.support.wire import PC, STRENGTH, Wires


async def main(url, token, seconds):
    async with Wires() as wires:
        gm, sent, waits = await wires.hello(url, token=token), {}, []
        await gm.ok("put_character", character=PC)
        count, began = int(float(seconds) * 100), time.perf_counter()

        async def listen():
            while len(waits) < count:
                if (frame := await gm.receive())["type"] != "check":
                    assert frame["type"] == "ok", frame
                    waits.append(time.perf_counter() - sent[frame["id"]])

        listening = asyncio.create_task(listen())
        print("ready", flush=True)
        for n in range(count):
            await asyncio.sleep(began + n / 100 - time.perf_counter())
            sent[str(n)] = time.perf_counter()
            await gm.send("call", id=str(n), characters=["pc"], terms=STRENGTH)
        await listening
        waits.sort()
        print(json.dumps([waits[count * 99 // 100 - 1] * 1000, waits[-1] * 1000]), flush=True)


asyncio.run(main(*sys.argv[1:]))
