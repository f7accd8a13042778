"""One user does the costliest things that the limits allow, while another table plays."""

import asyncio
import itertools
import json
import logging
import resource
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from uuid import uuid4

import psutil
from websockets.exceptions import ConnectionClosed

from tests.benchmark.dungeon import adventure
from tests.benchmark.packs import HEAVY
from tests.benchmark.sockets import every_request, next_step
from tests.support.process import BridgeProcess
from tests.support.requests import FOR_THE_HOST
from tests.support.wire import PC, STRENGTH, Game, Wires
from veilroll import limits
from veilroll.games import GAMES

SECONDS = 20
PARTY = [f"c{n}" for n in range(limits.CHARACTERS_A_CALL)]
DICE = ("[10d10000r<7000]" * 100).ljust(limits.TEXT_LENGTH, "*")
SHIPPED = [game.id for game in GAMES if game.id]
FLOODS = {}


def flood(name):
    """Each is given a game. It prepares, and returns the coroutine that floods."""
    return lambda function: FLOODS.setdefault(name, function)


def words(seed):
    chance = Random(seed)
    return " ".join("".join(chance.choices("abcdefghijklm", k=4)) for _ in range(800))


def deaf(*wires):
    for wire in wires:
        wire.socket.transport.pause_reading()


async def repeat(wire, *requests, window=200):
    """As fast as answers come, with that many unanswered. A request may be a function."""
    for number, request in enumerate(itertools.cycle(requests)):
        type_, fields = request(number) if callable(request) else request
        await wire.send(type_, **fields)
        while number >= window and not (await wire.socket.recv(decode=False)).startswith(
            (b'{"type":"ok"', b'{"type":"error"')
        ):
            pass


async def seat_party(game, **sheet):
    for id in PARTY:
        await game.gm.ok("put_character", character=PC | {"id": id, **sheet})


async def long_posts(game):
    for _ in range(40):
        await game.gm.ok("post", text=DICE)


async def fill_table(game):
    for n in range(limits.CHARACTERS_A_TABLE):
        skills = {f"{n}-{k}": k for k in range(200)}
        character = PC | {"id": f"c{n}", "skills": PC["skills"] | skills}
        if "code" in await game.gm.ask("put_character", character=character):
            return
        game.gm.frames.clear()


@flood("A player's longest posts")
async def _(game):
    return repeat(game.owner, ("post", {"text": DICE}), lambda n: ("post", {"text": words(n)}))


@flood("A player's exports")
async def _(game):
    await long_posts(game)
    return repeat(game.owner, ("export", {"format": "markdown"}), ("export", {"format": "csv"}))


@flood("A player's pages, unread on 150 connections")
async def _(game):
    await long_posts(game)

    async def hoard():
        while True:
            deaf(wire := await game.again("owner"))
            with suppress(ConnectionClosed):
                while True:
                    await wire.send("history", limit=200, posts=True)
                    await asyncio.sleep(0.3)

    return asyncio.gather(*(hoard() for _ in range(150)))


@flood("A player's empty frames, on 150 connections")
async def _(game):
    deaf(*(wires := [await game.again("owner") for _ in range(150)]))

    async def babble():
        while True:
            for wire in wires:
                if not wire.socket.transport.get_write_buffer_size():
                    wire.socket.transport.write(b"\x81\x80\0\0\0\0" * 5000)
            await asyncio.sleep(0.1)

    return babble()


@flood("A player's largest frames, none of them valid")
async def _(game):
    sheet = {"skills": {str(n): "1" for n in range(18_000)}}
    return repeat(game.owner, ("derive", {"sheet": sheet}), ("roll", {"dice": ["1"] * 50_000}))


@flood("A player's posts, to 4,000 connections of their own")
async def _(game):
    for _ in range(40):
        deaf(*await asyncio.gather(*(game.again("other") for _ in range(100))))
    return repeat(game.other, ("post", {"text": DICE}))


@flood("A player's searches of a crowded room, and edits of their largest sheet")
async def _(game):
    await game.gm.ok("configure", settings={"players_edit": True, "rule_sets": SHIPPED})
    for n in range(2000):
        await game.gm.ok("put_prepared", name=str(n), terms=(search := {"kind": "search"}))
    await game.gm.ok("enter", folder="", self_serve=True)
    deaf(game.gm)

    def edit(n):
        lists = {name: {f"lore {k}": n % 99 for k in range(490)} for name in ("skills", "spells")}
        weapons = {str(k): {"damage": "1d6+" * 40 + str(n)} for k in range(limits.WEAPONS)}
        return "edit_character", {"character": "pc", "sheet": lists | {"weapons": weapons}}

    return repeat(game.owner, ("propose", {"character": "pc", "terms": search}), edit)


@flood("A GM's largest fights, from posts and repeated")
async def _(game):
    await seat_party(game, weapons={"Flail": {"damage": "9d6"}})
    terms = {"kind": "strike", "targets": dict(zip(PARTY, PARTY[::-1], strict=True))}

    async def fight():
        while True:
            post = await game.gm.ask("post", text="[100d100]" + "[10d6]" * 90)
            judged = {"post_id": post.get("made_id", "")}
            await game.gm.ask("read_post", **judged)
            called = await game.gm.ask("call", characters=PARTY, terms=terms, **judged)
            for check in called.get("checks", [])[:5]:
                await asyncio.gather(
                    game.gm.send("repeat", check=check), game.gm.send("void", check=check)
                )
            game.gm.frames.clear()

    deaf(game.owner, game.other)
    return fight()


@flood("A GM's largest adventures, in and out")
async def _(game):
    texts = [adventure(700, 200, mark) for mark in "ab"]
    imports = [("import_adventure", {"text": text}) for text in texts]
    return repeat(game.gm, *imports, ("export_adventure", {}), window=4)


@flood("A GM's busiest turns")
async def _(game):
    await seat_party(game)
    for level in range(5):
        row = f"[t{level + 1}] 20d100 " * 10
        await game.gm.ok("put_roll_table", name=f"t{level}", text=row)
    plan = {"name": "Again", "terms": {"kind": "roll_table", "name": "t0"}, "every": 1}
    id = (await game.gm.ok("put_prepared", **plan))["made_id"]
    for _ in range(99):
        await game.gm.ok("put_prepared", **plan, then={"any": {"fire": id}})
    await game.gm.ok("put_prepared", **plan, prepared_id=id, then={"any": {"fire": id}})
    return repeat(game.gm, ("pass_turns", {"turns": 1}), ("pass_turns", {"turns": 9999}), window=4)


@flood("A GM's largest calls")
async def _(game):
    await seat_party(game)

    def call(n):
        texts = {"note": words(n), "narration": {"success": words(-n), "failure": words(n + 0.5)}}
        return "call", {"characters": PARTY, "terms": STRENGTH, **texts}

    return repeat(game.gm, call, ("history", {"search": "a b c d e f g h"}), window=20)


@flood("A GM's largest contests")
async def _(game):
    await seat_party(game)
    terms = {"kind": "endurance", "attribute": "str", "challenge_level": -5}
    call = {"characters": PARTY[: limits.CONTESTANTS], "terms": terms}
    return repeat(game.gm, ("preview", call), ("call", call), ("odds", call))


@flood("A GM's costliest packs")
async def _(game):
    await seat_party(game)
    call = {"characters": PARTY, "terms": {"kind": "heavy.k0"}}

    def uses(text):
        yield lambda _: ("put_pack", {"text": f"# {uuid4()}\n{text}"})
        yield from (("preview", call), ("call", call))

    return repeat(game.gm, *(use for text in HEAVY.values() for use in uses(text)))


@flood("A GM's 500 made-up players")
async def _(game):
    await long_posts(game)
    deaf(*(wires := [await game.again("gm", **{"as": str(n)}) for n in range(500)]))

    async def crowd():
        for wire in itertools.cycle(wires):
            with suppress(ConnectionClosed):
                await wire.send("export", format="markdown")
                await wire.send("post", text=DICE)
            await asyncio.sleep(0.001)

    return crowd()


@flood("Every request, at ten times the usual size")
async def _(game):
    await seat_party(game, owners=["owner"])

    async def run():
        while True:
            guest = await game.again("other", exchange=True)
            seats = {"gm": game.gm, "player": game.owner, "guest": guest}
            steps, answer = every_request(10), None
            while step := next_step(steps, answer):
                who, type_, fields = step
                if type_ not in FOR_THE_HOST:
                    answer = await seats[who].ask(type_, **fields)
                    seats[who].frames.clear()

    return run()


@flood("Signing in to a full table")
async def _(game):
    await fill_table(game)

    async def visit():
        hello = json.dumps({"type": "hello", "protocol": 1, "token": game.tokens["gm"]})
        while True:
            socket = (await game.wires.open(game.url)).socket
            await socket.send(hello)
            await socket.recv(decode=False)
            await socket.close()
            await asyncio.sleep(0.01)

    return visit()


@flood("Changing a full table's rules and owners")
async def _(game):
    await fill_table(game)
    deaf(game.owner)
    owners = ({"character": "c0", "owners": {"owner": owns}} for owns in (False, True))
    rules = ({"settings": {"critical_percent": percent}} for percent in (10, 20))
    edits = [*(("edit_character", o) for o in owners), *(("configure", r) for r in rules)]
    return repeat(game.gm, *edits)


@flood("Deleting a character with 5,000 waiting checks")
async def _(game):
    ask = ("call", {"characters": ["pc"], "terms": STRENGTH, "ask": True})
    ends = ("delete_character", {"character": "pc"}), ("put_character", {"character": PC})
    for _ in range(limits.WAITING_CHECKS):
        await game.gm.ask(ask[0], **ask[1])
    return repeat(game.gm, *ends, *[ask] * limits.WAITING_CHECKS)


async def measure(prepare):
    with tempfile.TemporaryDirectory() as folder, BridgeProcess(Path(folder) / "data") as bridge:
        async with Wires() as wires:
            token, process = bridge.token("other"), psutil.Process(bridge.process.pid)
            game = await Game.start(wires, bridge.url, bridge.token())
            flooding = asyncio.ensure_future(await prepare(game))
            bystander = await asyncio.create_subprocess_exec(
                *(
                    sys.executable,
                    "-m",
                    "tests.benchmark.bystander",
                    bridge.url,
                    token,
                    str(SECONDS),
                ),
                stdout=asyncio.subprocess.PIPE,
            )
            await bystander.stdout.readline()
            result, peak = asyncio.create_task(bystander.stdout.readline()), 0
            while not result.done():
                peak = max(peak, process.memory_info().rss)
                await asyncio.sleep(0.02)
            assert not flooding.done(), flooding
            began = time.perf_counter()
            bridge.process.send_signal(signal.SIGINT)
            assert await asyncio.to_thread(bridge.process.wait, 60) == 0
            stopping = time.perf_counter() - began
            flooding.cancel()
            await asyncio.gather(flooding, bystander.wait(), return_exceptions=True)
            wires.abort()
    return *json.loads(result.result()), peak / 2**20, stopping


async def floods(_):
    logging.getLogger("asyncio").disabled = True  # It warns of each write to a dropped connection.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print("Another table's p99 and slowest reply in ms; peak memory in MB; Ctrl-C in seconds")
    for name, prepare in FLOODS.items():
        print("{:6.1f} {:6.0f} {:5.0f} {:5.2f}".format(*await measure(prepare)), name, flush=True)
