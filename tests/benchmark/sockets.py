"""Timings through a socket and through the Python client."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter
from uuid import uuid4

import psutil

from tests.benchmark.dungeon import adventure, roll_table
from tests.benchmark.tables import filled
from tests.benchmark.timing import milliseconds
from tests.support.kinds import HOUSE, sample_terms
from tests.support.wire import PC, STRENGTH, Wires
from veilroll.client import connect
from veilroll.errors import Refusal
from veilroll.messages.requests import REQUESTS

TIMED = set(REQUESTS) - {"quit", "restore"}  # The floods time stopping.

EIGHT = [f"c{n}" for n in range(8)]


async def history(_):
    figures = {}
    for checks in (1000, 100_000):
        with filled(20, checks) as (bridge, *tokens):
            async with Wires() as wires:
                gm, player = [await wires.hello(bridge.url, token=token) for token in tokens]

                async def reconnect(_, url=bridge.url, token=tokens[0], wires=wires):
                    await (await wires.hello(url, token=token)).ok("history")

                def page(wire, **query):
                    return lambda _: wire.ok("history", **query)

                for name, work in {
                    "The GM's page": page(gm),
                    "A player's page": page(player),
                    "Search, a rare word": page(gm, search="needle"),
                    "Search, the start of a common word": page(gm, search="doo"),
                    "Search, two words and a filter": page(gm, search="door man", kind="attribute"),
                    "Search, one letter": page(gm, search="k"),
                    "Reconnect, with a page": reconnect,
                }.items():
                    figures.setdefault(name, []).append(await milliseconds(work))
    for name, (small, large) in figures.items():
        print(f"{name}: {small:.2f} ms of 1,000, {large:.2f} ms of 100,000, {large / small:.2f}x")


async def odds(_):
    with filled(20, 0, packs=True) as (bridge, token, _):
        async with connect(bridge.url, token) as gm:
            await gm.request("put_roll_table", name="Halls", text=roll_table(20))
            times = {}
            for kind in sample_terms(*[Random(0)] * 3):

                def ask(n, kind=kind):
                    return gm.odds(EIGHT, sample_terms(*[Random(n)] * 3, opponent="c9")[kind])

                times[kind] = await milliseconds(ask)
            free_for_all = {"kind": "endurance", "attribute": "str"}
            times["endurance, all against all"] = await milliseconds(
                lambda n: gm.odds(EIGHT, free_for_all | {"challenge_level": n})
            )
            times["skill at -500"] = await milliseconds(
                lambda n: gm.odds(
                    EIGHT, {"kind": "skill", "skill": "tracking", "modifier": -500 - n}
                )
            )
    for kind in sorted(times, key=times.get, reverse=True)[:3]:
        print(f"Odds for eight, {kind}: {times[kind]:.2f} ms")
    slowest = max((kind for kind in times if "." in kind), key=times.get)
    print(f"Odds for eight, the slowest of a pack, {slowest}: {times[slowest]:.2f} ms")


async def flat(_):
    with filled(100, 0) as (bridge, _, _):
        process, everyone = psutil.Process(bridge.process.pid), [f"c{n}" for n in range(10)]
        async with Wires() as wires:
            gms = [await wires.hello(bridge.url, token=bridge.token(f"t{n}")) for n in range(10)]
            for gm in gms:
                for character in everyone:
                    await gm.ok("put_character", character=PC | {"id": character})

            async def play(gm):
                for _ in range(1000):
                    await gm.ok("call", characters=everyone, terms=STRENGTH)
                    gm.frames.clear()

            for stage in range(1, 11):
                await asyncio.gather(*map(play, gms))
                if stage in (1, 2, 5, 10):
                    megabytes = process.memory_info().rss / 2**20
                    print(f"After {stage * 100_000:,} checks: {megabytes:.0f} MB")


def every_request(size):
    """A run that uses each request, yielding (who, type, fields) and being sent each answer."""
    party, text = [f"c{n}" for n in range(8 * size)], "I swing [2d6+1] and shout. " * 5 * size
    sheet = PC | {"id": "new", "skills": {f"skill {n}": n for n in range(20 * size)}}
    call = {"characters": party, "terms": STRENGTH, "note": text}
    yield "gm", "invite", {"user": "guest", "name": "Guest"}
    yield "gm", "rename_member", {"user": "guest", "name": "Visitor"}
    yield "gm", "revoke", {"user": "guest"}
    yield "gm", "pair", {}
    for type_ in ("put_character", "sync_actor"):
        yield "gm", type_, {"character": sheet}
    yield "gm", "edit_character", {"character": "new", "sheet": {"skills": {"skill 1": 9}}}
    yield "gm", "derive", {"sheet": {"skills": sheet["skills"], "scores": PC["scores"]}}
    yield "gm", "put_modifier", {"character": "new", "modifier": {"name": "Luck", "value": 1}}
    yield "gm", "delete_modifier", {"character": "new", "name": "Luck"}
    yield "gm", "put_fact", {"fact": {"fact": "item", "item": "ring", "days": 3}}
    yield "gm", "begin_attunement", {"character": "new", "item": "ring"}
    yield "gm", "tell_fact", {"fact_id": "attempt\nring\nnew"}
    yield "gm", "untell_fact", {"character": "new", "subject": "ring"}
    yield "gm", "pass_days", {"days": 1}
    yield "gm", "world_time", {"seconds": 5}
    yield "gm", "delete_fact", {"fact_id": "item\nring"}
    row = yield "gm", "call", {"characters": ["new"], "terms": {"kind": "score_row"}}
    yield "gm", "pick", {"check": row["checks"][0], "start": 2}
    yield "gm", "delete_character", {"character": "new"}
    yield "gm", "odds", {"characters": party, "terms": STRENGTH}
    yield "gm", "preview", call
    plan = yield "gm", "put_prepared", {"name": "Door", "terms": STRENGTH, "note": text}
    yield "gm", "fire", {"prepared_id": plan["made_id"], "characters": party}
    ids = {"prepared_ids": [plan["made_id"]]}
    yield "gm", "mark_prepared", {**ids, "used": False}
    yield "gm", "arrange_prepared", ids
    yield "gm", "delete_prepared", {"prepared_id": plan["made_id"]}
    for type_ in ("preview_roll_table", "put_roll_table"):
        yield "gm", type_, {"name": "Spare", "text": roll_table(20 * size)}
    yield "gm", "delete_roll_table", {"name": "Spare"}
    for type_ in ("preview_adventure", "import_adventure"):
        yield "gm", type_, {"text": adventure(rooms=4 * size, tables=2 * size, mark=uuid4().int)}
    yield "gm", "export_adventure", {}
    yield "gm", "enter", {"folder": "Crypt/Room 1"}
    timer = yield "gm", "put_timer", {"name": "Torch", "turns": 6}
    yield "gm", "pass_turns", {"turns": 1}
    yield "gm", "take_back_turns", {}
    yield "gm", "delete_timer", {"timer_id": timer["made_id"]}
    search = {"character": "c0", "terms": {"kind": "search"}}
    trap = {"terms": search["terms"], "then": {"any": {"damage": "2d6"}}, "note": text}
    room = f"Crypt/{uuid4()}"
    yield "gm", "put_prepared", {"name": "Needle", "folder": room, **trap}
    yield "gm", "enter", {"folder": room}
    tried = yield "player", "propose", search
    allowed = yield "gm", "allow", {"proposal_id": tried["made_id"]}
    yield "gm", "follow", {"check": allowed["checks"][0]}
    yield "gm", "enter", {"folder": ""}
    block = "Rat: HD 1; AC 7 [12]; Atk bite (1d3); Save 17; " + "Special: bites, HP 4; " * 8 * size
    yield "gm", "read_stat_block", {"text": block}
    strike = {"kind": "strike", "opponent": "c9", "damage": "1d2"}
    hit = yield "gm", "call", {"characters": ["c0"], "terms": strike, "dice": [1, 1]}
    for type_, more in {
        "confirm": {"confirmed": True},
        "disclose": {"disclosure": "open"},
        "apply": {},
        "look": {},
        "repeat": {},
        "void": {},
    }.items():
        yield "gm", type_, {"check": hit["checks"][0], **more}
    asked = yield "gm", "call", {"characters": ["c0", "c1"], "terms": STRENGTH, "ask": True}
    yield "player", "roll", {"check": asked["checks"][0]}
    yield "gm", "cancel", {"check": asked["checks"][1]}
    yield "gm", "call", call
    proposal = yield "player", "propose", {"character": "c0", "text": text}
    yield "gm", "decline", {"proposal_id": proposal["made_id"]}
    yield "player", "dismiss", {"proposal_id": proposal["made_id"]}
    posted = yield "player", "post", {"text": text, "speaker": "c0"}
    yield "gm", "read_post", {"post_id": posted["made_id"]}
    yield "gm", "history", {"limit": 20 * size}
    yield "gm", "export", {"format": "markdown", "scope": "record"}
    yield "gm", "configure", {"settings": {"row_length": 12}}
    kind = HOUSE[HOUSE.index("[kinds.steady]") :]
    pack = HOUSE + "".join(kind.replace("steady", f"k{n}") for n in range(3 * size))
    for type_ in ("preview_pack", "put_pack"):
        yield "gm", type_, {"text": f"# {uuid4()}\n{pack}"}  # Or it would be read only once.
    for type_ in ("get_pack", "delete_pack"):
        yield "gm", type_, {"pack": "house"}
    yield "gm", "card_posted", {"card_id": "none"}
    yield "gm", "actor_changed", {"change_id": "none"}
    yield "gm", "dismiss_notice", {"notice_id": "none"}
    yield "host", "open_table", {"table": "spare"}
    yield "host", "rename_table", {"table": "spare", "name": "unwanted"}
    yield "host", "delete_table", {"table": "unwanted"}
    for type_ in ("list_tables", "back_up", "open_demo"):
        yield "host", type_, {}
    with tempfile.TemporaryDirectory() as foundry:
        (Path(foundry) / "Data").mkdir()
        yield "host", "install_module", {"folder": foundry}
    yield "guest", "sign_out", {}


async def timed(seat, type_, fields):
    """Its answer, and its time in ms. A long request may be told to wait, which is not counted."""
    async with asyncio.timeout(120):
        while True:
            began = perf_counter()
            try:
                return await seat(type_, **fields), (perf_counter() - began) * 1000
            except Refusal as refusal:
                if refusal.code != "rate_limit":
                    raise
            await asyncio.sleep(1)


async def ask_raw(wire, type_, /, **fields):
    answer = await wire.ask(type_, **fields)
    if answer["type"] == "error":
        raise Refusal(answer["code"], answer["message"])
    return answer


async def timed_run(seats, size):
    run, answer, times = every_request(size), None, {}
    while step := next_step(run, answer):
        who, type_, fields = step
        answer, times[type_] = await timed(seats[who], type_, fields)
        if not isinstance(answer, dict):
            answer = {name: getattr(answer, name) for name in answer.__struct_fields__}
    assert set(times) == TIMED
    return times


async def timed_restore(host):
    """Once, since it closes every connection."""
    file = (await host.ok("back_up"))["made"]
    return await milliseconds(lambda _: host.ok("restore", file=file), repeats=1)


def next_step(run, answer):
    try:
        return run.send(answer)
    except StopIteration:
        return None


async def requests(_):
    columns = []
    for size in (1, 10):
        with filled(50 * size, 1000 * size) as (bridge, *tokens):
            async with Wires() as stack:

                async def raw(token, url=bridge.url, stack=stack):
                    return partial(ask_raw, await stack.hello(url, token=token))

                async def typed(token, url=bridge.url, stack=stack):
                    return (await stack.enter_async_context(connect(url, token))).request

                for seat in (raw, typed):
                    seats, runs = {"gm": await seat(tokens[0]), "player": await seat(tokens[1])}, []
                    seats["host"] = (await stack.host(bridge)).ok
                    for _ in range(9):
                        seats["guest"] = await seat(bridge.token("other"))
                        runs.append(await timed_run(seats, size))
                    columns.append({name: sorted(run[name] for run in runs)[4] for name in TIMED})
                    columns[-1]["restore"] = await timed_restore(await stack.host(bridge))
    print("Request, in ms: socket, client; at ten times the size: socket, client")
    for name in sorted(columns[2], key=columns[2].get, reverse=True):
        print(f"{name:<18}", *(f"{column[name]:7.2f}" for column in columns))
