"""Seeded fuzzing of every request, over sockets, and of the dice parser. Its process is capped."""

import asyncio
import json
import re
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import structlog

from tests.support.kinds import HOUSE, NUMBERS, sample_terms, turn_everything_on
from tests.support.requests import FOR_ANY_PLAYER, FOR_THE_HOST, FOR_THE_OWNER, valid_requests
from tests.support.wire import NPC, PC, SHEET, Game, Wires
from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.requests import REQUESTS
from veilroll.rules import diebot
from veilroll.server.session import encode
from veilroll.store.store import Store
from veilroll.table.state import DOCUMENT_TYPES, IN_RULEBOOK
from veilroll.testing import local_bridge

GAMES, PASSES = 30, 5
ODD = [
    None,
    True,
    -1,
    0,
    1000,
    -1000,
    10**30,
    1e308,
    "",
    " ",
    "−5",
    "9" * 5000,
    "pc",
    "npc",
    "\0",
    "a\u19b0b",
    "{name}" * 666,
    "secret",
    "open",
    "owners",
    "success",
    [20],
    [],
    {},
    [[]],
    {"a": {}},
]
PIECES = [
    *"0123456789dd%!khl+-*/x()[[]] ",
    "999",
    "roll",
    "init",
    "skillroll",
    *["[roll]", "[/roll]", "rr", "xo", "cs", "min", "max(", "floor(", ">", ":", "#", ",", " fire"],
    "@UUID",
    "×",
    "（",
    "²",
    "İ",
]
PACK_PIECES = ["@dice", "@nerve", "@pluck", "total", "count(6)", " or ", "==", "/0", "{", '"', "\n"]

chance = Random(0)


def dice(sides):
    return chance.randint(1, sides)


def mutated(value):
    if chance.random() < 0.04:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: mutated(item) for key, item in value.items() if chance.random() > 0.02}
    return [mutated(item) for item in value] if isinstance(value, list) else value


def mangled(text):
    for _ in range(chance.choice([0, 1, 1, 2])):
        place = chance.choice([found.end() for found in re.finditer('[ "]', text)])
        text = (
            text[:place] + chance.choice(PIECES + PACK_PIECES) + text[place + chance.randrange(3) :]
        )
    return text


def variations(ids):
    """What to lay over a valid request, by type, to reach what that alone would not."""
    terms = chance.choice(list(sample_terms(chance, chance, chance).values()))
    call = {"characters": chance.choice([["pc"], ["pc", "npc"], []]), "terms": terms}
    character = {"character": chance.choice([PC, NPC]) | {"numbers": NUMBERS}}
    settings = {"critical_percent": 15, "wording": {"cast": {"label": "x"}}}
    return {
        **dict.fromkeys(("call", "odds", "preview"), call),
        **dict.fromkeys(("put_character", "sync_actor"), character),
        **{name: {"text": mangled(HOUSE)} for name in ("put_pack", "preview_pack")},
        **{name: {"check": chance.choice(ids)} for name in ("void", "apply", "disclose", "roll")},
        "put_prepared": {"terms": terms},
        "configure": {"settings": settings, "merge": chance.random() < 0.5},
        "actor_changed": {"change_id": chance.choice(ids), "added": {"hit_points": 1}},
        "card_posted": {"card_id": chance.choice(ids)},
        "put_fact": {"fact": {"fact": "attuned", "character": "pc", "item": "ring"}},
        "edit_character": {"sheet": SHEET, "owners": {"other": chance.random() < 0.5}},
    }


def request(name, valid, ids):
    fields = valid[name] | (variations(ids).get(name, {}) if chance.random() < 0.6 else {})
    if chance.random() < 0.3:
        optional = chance.choice(REQUESTS[name].__struct_encode_fields__)
        fields = {optional: chance.choice([*ODD, chance.choice(ids)])} | fields
    frame = bytearray(
        json.dumps({"type": name, **(mutated_fields(fields)), "id": str(chance.random())}).encode()
    )
    if chance.random() < 0.05:
        frame[chance.randrange(len(frame))] = chance.randrange(256)
    return bytes(frame)


def mutated_fields(fields):
    return {name: mutated(value) for name, value in fields.items()}


def contents(table):
    """All that it holds, in order."""
    held = {name: getattr(table, name) for name in DOCUMENT_TYPES if name not in IN_RULEBOOK}
    packs = {id: pack.text for id, pack in table.rulebook.packs.items()}
    return msgspec.json.encode([held, packs, table.rulebook.setting_values(), table.size])


class Watch:
    """Sees what the bridge has in memory, and what is on disk."""

    def __init__(self):
        self.load = load = Store.load

        def loading(store, number):
            self.number, self.table = number, load(store, number)
            return self.table

        Store.load = loading

    def now(self, reader):
        select = "SELECT * FROM {} WHERE table_number = ?"
        names = ("documents", "entries", "credentials")
        rows = [list(reader._db.execute(select.format(name), [self.number])) for name in names]
        return contents(self.table), rows


async def answer_to(wire, frame):
    await wire.socket.send(frame)
    while (answer := await wire.receive())["type"] not in ("ok", "error"):
        pass
    return answer


async def play(bridge, table, watch, carried_out):
    async with Wires() as wires:
        game = await Game.start(wires, bridge.url, await bridge.token(table), bridge.dice)
        valid, host = await valid_requests(game), await wires.host(bridge)
        await turn_everything_on(game.gm)
        gm, ids = await game.again("gm", foundry=True), ["none"]
        with closing(Store(bridge.data)) as reader:
            for name in [
                n for _ in range(PASSES) for n in chance.sample(list(REQUESTS), len(REQUESTS))
            ]:
                if not {"pc", "npc"} <= watch.table.characters.keys() and chance.random() < 0.3:
                    for character in (PC, NPC):
                        await gm.ok("put_character", character=character)
                if name in FOR_THE_HOST and chance.random() < 0.8:
                    continue  # Some copy the whole database.
                wire = host if name in FOR_THE_HOST else gm
                if name in FOR_THE_OWNER | FOR_ANY_PLAYER and chance.random() < 0.6:
                    wire = game.owner
                if name == "sign_out":
                    wire = await game.again("owner", exchange=True)
                before, frame = watch.now(reader), request(name, valid, ids)
                attempt(decode.hello, frame)
                answer = await answer_to(wire, frame)
                assert answer.get("code") not in ("internal", "storage"), (frame, answer)
                if answer["type"] == "error":
                    assert watch.now(reader) == before, (frame, answer)
                else:
                    carried_out[name] += 1
                    assert contents(watch.load(reader, watch.number)) == contents(watch.table), (
                        frame
                    )
                ids += [f[key] for f in gm.frames for key in ("card_id", "change_id") if key in f]
                ids += [f["check"]["id"] for f in gm.frames if f["type"] == "check"]
                gm.frames.clear()
        if table.endswith("0"):  # Only now is there such a backup: it closes every connection.
            await host.ok("restore", file=(await host.ok("back_up"))["made"])
            carried_out["restore"] += 1


async def requests(data):
    limits.GM_BURST = limits.PLAYER_BURST = 10**6
    structlog.configure(logger_factory=structlog.PrintLoggerFactory(sys.stderr))
    watch, carried_out = Watch(), Counter()
    async with local_bridge(data) as bridge:
        bridge.dice.otherwise = dice
        for number in range(GAMES):
            await play(bridge, f"game {number}", watch, carried_out)
    return carried_out


def attempt(work, *arguments):
    try:
        encode(work(*arguments))
    except Refusal:
        return 0
    return 1


def main(data):
    import resource  # Windows has none, and its tests import this file.

    resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    carried_out, rolled = asyncio.run(requests(data)), 0
    for _ in range(30_000):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 9)))
        rolled += attempt(diebot.run, f"[{chance.choice(['', '2d6', 'd'])}{text}]", dice)
    for piece in [*PIECES, "[[", "[ ", "[1", "[d6]", "@a", "[[]", "[("]:
        for text in (piece * 4000, f"[{piece * 4000}", f"[{piece * 4000}d6]"):
            attempt(diebot.run, text[-4000:], dice)
            attempt(diebot.run, text[:4000], dice)
    print(json.dumps([carried_out, rolled]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
