"""The start page's steps towards a first check."""

import os
from pathlib import Path

from veilroll import installing
from veilroll.errors import Refusal
from veilroll.messages.host import Setup
from veilroll.rules.catalogue import games_of
from veilroll.store import folder
from veilroll.store.store import DEFAULT_RULEBOOK, Store


def progress(store: Store, data: Path) -> Setup:
    number = store.tables.find(name := store.tables.usual())
    undecided = number is None or store.flag(number, "undecided")
    return Setup(
        name if number is None else store.tables.name(number) or name,
        games_of(DEFAULT_RULEBOOK) if undecided else [],
        installing.installed_version(_last_given(data)),
        number is not None and store.flag(number, "in_foundry"),
    )


def install_module(data: Path, typed: str) -> None:
    # Windows' "Copy as path" puts quotes around it.
    text = typed.strip().strip("\"'“”")
    try:
        given = Path(text).expanduser() if text else None
        if given and not given.is_absolute():
            raise Refusal("invalid", "Give the folder's whole path, as Foundry shows it.", "folder")
        installing.install(given or _last_given(data))
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("refused", f"The module could not be put there: {error}", "folder") from None
    if given:
        (data / folder.FOUNDRY).write_text(str(given), encoding="utf-8")


def _last_given(data: Path) -> Path | None:
    note = data / folder.FOUNDRY
    if note.exists():
        return Path(note.read_text(encoding="utf-8"))
    named = os.environ.get("VEILROLL_FOUNDRY_DATA")
    # `Path.expanduser` would raise for an unknown user, and so fail every listing of the tables.
    return Path(os.path.expanduser(named)) if named else None  # noqa: PTH111
