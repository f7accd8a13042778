import asyncio
import io
import json
import zipfile

import pytest
from websockets.frames import Frame, Opcode

import veilroll


async def fetch(bridge, path, method="GET", host="bridge.test:9", version="1.1"):
    request = f"{method} {path} HTTP/{version}\r\nHost: {host}\r\n\r\n"
    head, _, body = (await exchange(bridge, request.encode())).partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


async def test_page_has_a_strict_policy(bridge):
    status, head, body = await fetch(bridge, "/")
    assert (status, b"<title>Veilroll" in body) == (200, True)
    assert "default-src 'none'; script-src 'self';" in head
    assert "unsafe" not in head


async def test_health_answers_get_head_and_http_1_0(bridge):
    assert json.loads((await fetch(bridge, "/health", version="1.0"))[2])["status"] == "ok"
    assert (await fetch(bridge, "/health", "HEAD"))[::2] == (200, b"")
    assert (await fetch(bridge, "/health", "DELETE"))[0] == 405
    assert (await fetch(bridge, "/ws"))[0] == 426


async def test_manifest_points_at_the_host_asked_and_matches_the_zip(bridge):
    manifest = json.loads((await fetch(bridge, "/module.json"))[2])
    assert manifest["download"] == "http://bridge.test:9/module.zip"
    assert (manifest["id"], manifest["version"]) == ("veilroll", veilroll.__version__)
    names = zipfile.ZipFile(io.BytesIO((await fetch(bridge, "/module.zip"))[2])).namelist()
    listed = {
        "module.json",
        *manifest["esmodules"],
        *manifest["styles"],
        manifest["languages"][0]["path"],
    }
    assert listed <= set(names)
    assert (await fetch(bridge, "/module.json", host='"><x'))[0] == 400


@pytest.mark.parametrize(
    "path",
    ["/module/../pyproject.toml", "/module/%2e%2e/pyproject.toml", "/module//etc/passwd",
     "/../pyproject.toml", "/module/..\\run.py", "/module/scripts", "/veilroll.db"],
)  # fmt: skip
async def test_nothing_outside_the_module_is_served(bridge, path):
    assert (await fetch(bridge, path))[0] == 404


async def exchange(bridge, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", bridge.port)
    writer.write(data)
    answer = await reader.read()
    writer.close()
    return answer


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"\r\n", b"405"),
        (b"Content-Length: 2\r\n\r\n{}", b"400"),
        (b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", b"400"),
    ],
)
async def test_post_is_answered(bridge, rest, status):
    answer = await exchange(bridge, b"POST / HTTP/1.1\r\nHost: h\r\n" + rest)
    assert (answer.split()[1], b"only GET and HEAD" in answer) == (status, True)


@pytest.mark.parametrize("path", [b"/health", b"/ws", b"/none"])
async def test_frame_after_a_plain_request_is_not_carried_out(game, bridge, path):
    code = (await game.gm.ok("pair"))["code"]
    hello = json.dumps({"type": "hello", "protocol": 1, "code": code}).encode()
    frame = Frame(Opcode.TEXT, hello).serialize(mask=True)
    await exchange(bridge, b"GET " + path + b" HTTP/1.1\r\nHost: h\r\n\r\n" + frame)
    assert (await game.wires.hello(game.url, code=code)).welcome["type"] == "welcome"
