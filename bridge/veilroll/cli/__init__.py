"""The `veilroll` command. Each command imports what it needs, so that `roll` starts quickly."""

import io
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from veilroll import __version__
from veilroll.errors import Refusal

if TYPE_CHECKING:
    from veilroll.store.store import Store

DEFAULT_PORT = 30333
_SPARE_PORTS = 9
_BROWSER_SECONDS = 10


class _PathType(click.Path):
    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> Path:
        try:
            return Path(value).expanduser()
        except RuntimeError:
            self.fail(f"There is no home folder for {Path(value).parts[0]}.", param, ctx)


_PATH = _PathType()


def _data_folder(_context: click.Context, _option: click.Parameter, given: Path | None) -> Path:
    import platformdirs

    return given or platformdirs.user_data_path("veilroll", appauthor=False)


def _option[Command: Callable[..., Any]](
    name: str,
    help: str,
    **more: Any,  # noqa: ANN401
) -> Callable[[Command], Command]:
    """Each has a variable: `--json-logs` is also VEILROLL_JSON_LOGS."""
    variable = "VEILROLL" + name[1:].replace("-", "_").upper()
    return click.option(name, help=help, envvar=variable, show_envvar=True, **more)


_data = _option(
    "--data",
    "Where the bridge keeps its tables.",
    type=_PATH,
    callback=_data_folder,
    show_default="your user data folder",
)
_url = _option("--url", "The bridge's public address, if behind a proxy.")
_port = _option(
    "--port",
    "The port to listen on.",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = refusal.message
    except OSError as error:
        message = (
            f"Cannot use {error.filename}: {error.strerror}. Choose a folder you can write to."
        )
    except UnicodeEncodeError:
        message = "The terminal sent text that is not Unicode. Set its locale to UTF-8."
    except sqlite3.Error as error:
        from veilroll.store.failures import cause

        message = f"Veilroll could not go on, because {cause(error) or error}."
    else:
        return
    click.secho(message, err=True, fg="red")
    sys.exit(1)


def _report(line: str) -> None:
    click.echo(line, err=True)


def _existing_store(data: Path) -> closing[Store]:
    from veilroll.store import folder
    from veilroll.store.store import Store

    folder.existing_database(data)
    return closing(Store(data, report=_report))


def _address(url: str | None, data: Path) -> str:
    from veilroll.cli.links import last_address

    return url or last_address(data) or f"http://127.0.0.1:{DEFAULT_PORT}"


@contextmanager
def _progress(doing: str) -> Iterator[None]:
    from rich.console import Console

    with _plain_errors(), Console(stderr=True).status(doing):
        yield


@click.group(epilog="Example: veilroll start")
@click.version_option(__version__, message="veilroll %(version)s", help="Show the version.")
def app() -> None:
    """Secret checks for Foundry VTT."""


def main() -> None:
    # Redirected on Windows, these would otherwise be in a code page that lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows, click would otherwise take a roll such as [1d6] for a pattern of file names.
    app(prog_name="veilroll", windows_expand_args=False)


@app.command(epilog="Example: veilroll start")
@_port
@_data
def start(port: int, data: Path) -> None:
    """Run the bridge, and open its start page in your browser.

    If it is running already, only open the page.
    """
    from veilroll.cli import links, restoring, serving
    from veilroll.store.database import Damaged
    from veilroll.store.folder import InUse

    # A double click cannot give another port.
    chosen = click.get_current_context().get_parameter_source("port") != ParameterSource.DEFAULT
    spare = 0 if chosen else _SPARE_PORTS
    options = serving.Options("127.0.0.1", port, data, browser=True, spare_ports=spare)
    with _plain_errors():
        try:
            serving.run(options)
        except Damaged as damage:
            restoring.offer(data, damage)
            serving.run(options)
        except InUse:
            with _existing_store(data) as store:
                address = links.host_link(store, _address(None, data))
            click.echo(f"Veilroll is running already. Its start page is {address}")
            links.open_in_browser(address).join(_BROWSER_SECONDS)


@app.command(epilog="Example: veilroll serve --demo")
@_option("--host", "The address to listen on.", default="127.0.0.1", show_default=True)
@_port
@_data
@_url
@_option("--demo", "Add a table with a sample party.", is_flag=True)
@_option("--json-logs", "Log as JSON lines.", is_flag=True)
def serve(
    *, host: str, port: int, data: Path, url: str | None, demo: bool, json_logs: bool
) -> None:
    """Run the bridge, and print a link that signs the GM in."""
    from veilroll.cli import serving

    with _plain_errors():
        serving.run(serving.Options(host, port, data, url, demo, json_logs))


@app.command(epilog="Example: veilroll token friday-game")
@click.argument("tables", nargs=-1)
@_data
def token(tables: tuple[str, ...], data: Path) -> None:
    """Print a new GM token for each table.

    A table is made if it is new. The default is main.
    """
    from veilroll.store.store import Store

    with _plain_errors(), closing(Store(data, report=_report)) as store:
        tokens = [store.issue(table) for table in tables or [store.tables.usual()]]
        store.commit()
    click.echo("\n".join(tokens))


@app.command(epilog="Example: veilroll link friday-game")
@click.argument("table", required=False)
@_data
@_url
def link(table: str | None, data: Path, url: str | None) -> None:
    """Print a new link that signs a GM in.

    The table is made if it is new. The default is main.
    """
    from veilroll.cli.links import pairing_link
    from veilroll.store.store import Store

    with _plain_errors(), closing(Store(data, report=_report)) as store:
        click.echo(pairing_link(store, _address(url, data), table or store.tables.usual()))


@app.command(epilog="Example: veilroll host")
@_data
@_url
def host(data: Path, url: str | None) -> None:
    """Print a new link to the start page, with its tables and backups."""
    from veilroll.cli.links import host_link

    with _plain_errors(), _existing_store(data) as store:
        click.echo(host_link(store, _address(url, data)))


@app.command(epilog="Example: veilroll tables")
@_data
def tables(data: Path) -> None:
    """List the tables."""
    from veilroll.cli.listing import table_lines
    from veilroll.store import hosting

    with _plain_errors(), _existing_store(data) as store:
        click.echo("\n".join(table_lines(hosting.summaries(store))))


@app.command(epilog='Example: veilroll rename-table main "Friday game"')
@click.argument("table")
@click.argument("name")
@_data
def rename_table(table: str, name: str, data: Path) -> None:
    """Give a table another name.

    Everyone stays signed in.
    """
    from veilroll.store import hosting

    with _plain_errors(), _existing_store(data) as store:
        hosting.rename(store, table, name)
    click.echo(f"Renamed {table} to {name.strip()}.")


@app.command(epilog="Example: veilroll delete-table demo")
@click.argument("table")
@_data
def delete_table(table: str, data: Path) -> None:
    """Back up every table, and then delete one.

    Whoever is at it is signed out.
    """
    from veilroll.store import hosting

    with _progress("Deleting"), _existing_store(data) as store:
        backup = hosting.delete(store, data, table)
        click.echo(f"Deleted {table}. Every table was first backed up to {backup}.")
        hosting.purge(store)


@app.command(
    epilog='Example: veilroll roll "I swing [roll] and deal [2d4+1]"',
    context_settings={"ignore_unknown_options": True},
)
@click.argument("text", nargs=-1, required=True)
@_option("--dice", "Use these faces, such as 3,52.")
@_option("--json", "Print JSON.", is_flag=True)
def roll(text: tuple[str, ...], dice: str | None, *, json: bool) -> None:
    """Run the diebot, with no bridge.

    TEXT is prose with rolls in brackets, or one roll.
    """
    from veilroll.cli import rolling

    with _plain_errors():
        click.echo(rolling.report(" ".join(text), dice, as_json=json))


@app.command(epilog="Example: veilroll install-module")
@click.argument("foundry_data", type=_PATH, required=False, envvar="VEILROLL_FOUNDRY_DATA")
def install_module(foundry_data: Path | None) -> None:
    """Copy the module into Foundry.

    If Foundry's user data folder is not found, give it here or in VEILROLL_FOUNDRY_DATA.
    """
    from veilroll import installing

    with _plain_errors():
        target = installing.install(foundry_data)
    click.echo(f"Installed in {target}\nRestart Foundry, then tick Veilroll in Manage Modules.")


@app.command(epilog="Example: veilroll backup before-the-finale.db")
@click.argument("file", type=_PATH, required=False)
@_data
def backup(file: Path | None, data: Path) -> None:
    """Copy every table into one file.

    The bridge may keep running. With no FILE, the copy is named by the time.
    """
    from veilroll.store import backups

    with _progress("Backing up"):
        place = file or Path()
        target = backups.make(data, backups.named_by_time(place) if place.is_dir() else place)
    click.echo(f"Backed up to {target}. It holds the GM's secrets: keep it from players.")


@app.command(epilog="Example: veilroll restore before-the-finale.db")
@click.argument("file", type=_PATH)
@_data
def restore(file: Path, data: Path) -> None:
    """Replace every table with those in a backup.

    Stop the bridge first.
    """
    from veilroll.cli import restoring

    with _progress("Restoring"):
        report = restoring.restore(data, file)
    click.echo(report)
