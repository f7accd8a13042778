"""`veilroll serve`: the process around the bridge."""

import asyncio
import errno
import gc
import signal
import sys
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import click
import structlog

from veilroll import __version__, limits
from veilroll.cli import logs
from veilroll.cli.links import host_link, open_in_browser, pairing_link, remember_address
from veilroll.dice.odds import open_ended_distribution
from veilroll.errors import Refusal
from veilroll.server import demo
from veilroll.server.bridge import Running, running
from veilroll.store.backups import DAYS_KEPT
from veilroll.store.store import Store

# More than a round makes: those are freed as it ends, with no need to look for cycles.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Options(NamedTuple):
    host: str
    port: int
    data: Path
    url: str | None = None
    demo: bool = False
    json_logs: bool = False
    browser: bool = False
    spare_ports: int = 0
    """How many of the next ports to try, if `port` cannot be had."""


def run(options: Options) -> None:
    with logs.logging(as_json=options.json_logs):
        _run_loop(options)


def _run_loop(options: Options) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve(options))
        return
    import resource

    import uvloop

    # The usual allowance of 1,024 open files, or 256 on macOS, is far below our connection limit.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.CONNECTIONS + 1024
    with suppress(ValueError, OSError):
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    uvloop.run(_serve(options))


async def _serve(options: Options) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(logs.loop_fault)
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        else:
            loop.add_signal_handler(number, stopped.set)
    async with AsyncExitStack() as stack:
        served = await _listen(stack, options)
        for ending in (served.engine, served.quit):
            ending.add_done_callback(lambda _: stopped.set())
        await asyncio.to_thread(_announce, options, served.port)
        await asyncio.to_thread(open_ended_distribution)  # So that no table waits for it.
        # What is loaded by now lives as long as the process, and need not be walked again.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        await stopped.wait()
    structlog.get_logger().info("stopped")


async def _listen(stack: AsyncExitStack, options: Options) -> Running:
    port = options.port
    while True:
        try:
            return await stack.enter_async_context(running(options.data, options.host, port))
        except OSError as error:
            if error.filename:
                raise
            if port == options.port + options.spare_ports:
                raise _cannot_listen(options, error) from None
        port += 1


def _announce(options: Options, port: int) -> None:
    host = "127.0.0.1" if options.host in ("0.0.0.0", "::", "") else options.host  # noqa: S104
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    address = options.url or local
    with closing(Store(options.data)) as store:
        links = {"Your table, as the GM": pairing_link(store, address, store.tables.usual())}
        if options.demo:
            demo.seat_party(store)
            links["The demo, as the GM"] = pairing_link(store, address, demo.TABLE)
            links["The demo, as a player"] = pairing_link(store, address, demo.TABLE, demo.PLAYER)
        hosts = host_link(store, address)
        if options.browser:
            open_in_browser(host_link(store, address))
    remember_address(options.data, address)
    lines = [f"Veilroll {__version__} is listening on {local}", f"Data: {options.data}"]
    lines += [
        f"The last {DAYS_KEPT} days of play are backed up there, as veilroll-daily-DATE.db.",
        "",
    ]
    lines += [f"  {name + ':':<24}{click.style(link, bold=True)}" for name, link in links.items()]
    minutes = limits.PAIRING_SECONDS // 60
    lines += [
        "",
        "Open a link in your browser, or paste it into the Veilroll panel in Foundry.",
        f"The start page, with set-up, tables and backups, is {hosts}",
        f"Each works once, within {minutes} minutes; `veilroll link` makes another. Ctrl-C stops.",
    ]
    if options.port not in (0, port):
        lines.append(
            f"\nPort {options.port} is busy, so this is on {port}. "
            "If Foundry was paired on another port, give it a new link."
        )
    if options.browser:
        lines.append("\nThe start page is opening in your browser. Keep this window open.")
    click.echo("\n".join(lines))


def _cannot_listen(options: Options, error: OSError) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        message = f"Port {options.port} is busy. Stop what is using it, or give another --port."
    else:
        place = f"{options.host} port {options.port}"
        message = f"Cannot listen on {place}: {error.strerror or error}. Check --host and --port."
    return Refusal("refused", message)
