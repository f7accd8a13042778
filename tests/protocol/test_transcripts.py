"""Replays `protocol/transcripts`, and holds every frame to the schema."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from veilroll.messages.requests import REQUESTS

PROTOCOL = Path(__file__).parents[2] / "protocol"
SCHEMA = json.loads((PROTOCOL / "schema.json").read_text(encoding="utf-8"))


def validate(frame, listed_under, name):
    shapes = SCHEMA["properties"]
    if frame["type"] in shapes or listed_under == "push":
        shape = shapes.get(frame["type"], shapes["push"])
    else:
        shape = shapes[listed_under]["properties"][name]
    Draft202012Validator({**shape, "$defs": SCHEMA["$defs"]}).validate(frame)


def bound(value, names):
    if isinstance(value, dict):
        return {key: bound(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [bound(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def match(found, expected, names):
    if isinstance(expected, dict):
        assert set(found) == set(expected)
        for key, item in expected.items():
            match(found[key], item, names)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            match(*pair, names)
    elif isinstance(expected, str) and expected.startswith("$"):
        assert names.setdefault(expected, found) == found
    elif expected != "*":
        assert found == expected


@pytest.mark.parametrize("path", sorted(PROTOCOL.glob("transcripts/*.jsonl")), ids=lambda p: p.stem)
async def test_bridge_follows_transcript(bridge, wires, path):
    names, sockets, asked = {"$gm_token": await bridge.token()}, {}, {}
    for step in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if "dice" in step:
            bridge.dice.script(*step["dice"])
        elif "from" in step:
            frame = bound(step["frame"], names)
            if frame["type"] == "hello":
                sockets[step["from"]] = await wires.open(bridge.url)
            if not step.get("invalid"):
                validate(frame, "requests", frame["type"])
            asked[frame.get("id")] = frame["type"]
            await sockets[step["from"]].socket.send(json.dumps(frame))
        else:
            frame = await sockets[step["to"]].receive()
            match(frame, step["frame"], names)
            validate(frame, "answers" if "id" in frame else "push", asked.get(frame.get("id")))
    for wire in sockets.values():
        wire.frames.clear()
        assert await wire.news() == []


def test_spec_lists_every_request():
    spec = (PROTOCOL / "README.md").read_text(encoding="utf-8")
    assert [name for name in REQUESTS if f"\n| `{name}` |" not in spec] == []
