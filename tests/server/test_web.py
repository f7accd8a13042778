import asyncio
import io
import json
import zipfile

import pytest

import veilroll


async def fetch(bridge, path, method="GET", host="bridge.test:9", version="1.1"):
    reader, writer = await asyncio.open_connection("127.0.0.1", bridge.port)
    writer.write(f"{method} {path} HTTP/{version}\r\nHost: {host}\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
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
