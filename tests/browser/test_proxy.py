"""The documented nginx set-up, with real nginx, TLS and a path prefix."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from playwright.async_api import expect

from tests.browser.seats import until
from tests.browser.support import ROOT, cards, certificate, choose, press


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, bridge_port):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    certificate(folder)
    site = (ROOT / "docs/hosting/nginx.conf").read_text(encoding="utf-8")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":30333", f":{bridge_port}"
    )
    site = site.replace("/etc/ssl/example.org", str(folder))
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{name}_temp_path {name};" for name in temporary)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}}\n"
        f"http {{ access_log access.log; {paths}\n{site} }}"
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:
        try:
            yield port
        finally:
            process.terminate()


async def test_bridge_works_behind_nginx(browsers, bridge, game, tmp_path):
    with nginx(tmp_path, bridge.port) as port:
        await until(lambda: listening(port))
        address = f"https://example.test:{port}/veilroll"
        code = (await game.gm.ok("pair"))["code"]
        gm = await browsers.open(f"{address}/#pair={code}")
        player = await browsers.open(f"{address}#token={game.tokens['owner']}")
        await choose(gm, "str", "Fighter")
        await press(gm, "Roll now")
        await expect(cards(player)).to_contain_text("Strength check")
        manifest = await gm.evaluate("fetch('module.json').then((answer) => answer.json())")
        assert manifest["download"] == f"{address}/module.zip"
    log = (tmp_path / "access.log").read_text()
    assert "/veilroll/module.json" in log
    assert code not in log
    assert game.tokens["owner"] not in log
