"""`veilroll restore`, and the offer of it when a start finds the database damaged."""

import time
from pathlib import Path

import click

from veilroll.errors import Refusal
from veilroll.store import backups


def restore(data: Path, file: Path) -> str:
    """Returns what to tell the user."""
    kept, revocations_lost = backups.restore(data, file)
    report = f"Restored {file}." + (f" What it replaced is kept as {kept}." if kept else "")
    if revocations_lost:
        report += (
            "\nThat database is too damaged to say who was revoked or signed out after the backup "
            "was made. Revoke them again, under Table."
        )
    return report


def offer(data: Path, damage: Refusal) -> None:
    """Raises `damage` unless a backup has been restored."""
    if (newest := next(filter(_is_whole, backups.listed(data)), None)) is None:
        raise damage
    made = time.strftime("%Y-%m-%d at %H:%M", time.localtime(newest.stat().st_mtime))
    click.echo(f"{damage.message}\nThe newest whole backup is {newest.name}, of {made}.")
    if not click.confirm("Bring that back now? The damaged file will be kept."):
        raise Refusal("storage", "Nothing was changed.")
    click.echo(restore(data, newest))


def _is_whole(backup: Path) -> bool:
    try:
        backups.require_whole(backup)
    except Refusal:
        return False
    return True
