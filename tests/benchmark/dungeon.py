"""Timings at a table with a very large dungeon."""

import tempfile
from pathlib import Path

from tests.benchmark.timing import milliseconds
from tests.support.process import BridgeProcess
from tests.support.wire import PC, Game, Wires

WANDERING = """
[[checks]]
folder = "Crypt"
name = "Wandering"
every = 1
terms = { kind = "judgement", chance = "6-in-6" }
then.success.fire = "Who comes"

[[checks]]
folder = "Crypt"
name = "Who comes"
terms = { kind = "roll_table", name = "Table 0" }
"""
CHECK = """
[[checks]]
folder = "Crypt/Room {room}"
name = "Check {number}"
note = "{mark}"
terms = {{ kind = "search", challenge_level = {number} }}
search.finds = "Behind a loose stone, {{name}} finds [2d6] coins."
then.failure.damage = "1d6"
"""


def roll_table(rows):
    return "\n".join(f"{row} 2d6 monsters of sort {row}" for row in range(1, rows + 1))


def adventure(rooms, tables, mark=""):
    checks = (CHECK.format(room=r, number=n, mark=mark) for r in range(rooms) for n in range(5))
    drawn = (
        f'[[tables]]\nname = "Table {n}"\ntext = """\n{roll_table(20)} {mark}"""\n'
        for n in range(tables)
    )
    return "".join((WANDERING, *checks, *drawn))


async def dungeon(_):
    with tempfile.TemporaryDirectory() as folder, BridgeProcess(Path(folder) / "data") as bridge:
        async with Wires() as wires:
            game = await Game.start(wires, bridge.url, bridge.token())
            for number in range(7):
                await game.gm.ok("put_character", character=PC | {"id": f"c{number}"})

            async def timed(name, type_, repeats, fields):
                async def ask(number):
                    await game.gm.ok(type_, **fields(number))
                    game.gm.frames.clear()

                print(f"{name}: {await milliseconds(ask, repeats):.1f} ms")

            texts = [adventure(400, 200, f"draft {number}") for number in range(3)]
            print(f"2,002 prepared checks and 200 roll tables, in {len(texts[0]):,} bytes")
            await timed("Import", "import_adventure", 3, lambda n: {"text": texts[n]})
            await timed("Export", "export_adventure", 3, lambda _: {})
            await timed("Enter", "enter", 21, lambda n: {"folder": f"Crypt/Room {n}"})
            await timed("A turn that draws on a table", "pass_turns", 21, lambda _: {"turns": 1})
            await timed("Eight hours", "pass_turns", 21, lambda _: {"turns": 48})
