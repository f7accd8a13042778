"""An older Python, for the jobs that conda-forge's 3.15 cannot do.

It has no build for Windows, and lacks the shared library that PyInstaller packs. Ruff's target
follows `VERSION`, so that the source runs on it.
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

VERSION = "3.14"
RECIPE = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")


def create(folder: Path, *more: str) -> None:
    if not (micromamba := shutil.which("micromamba")):
        sys.exit("This needs micromamba. Install it, then run this again.")
    wanted = ["--override-channels", "-c", "conda-forge", f"python={VERSION}", *more]
    subprocess.run([micromamba, "create", "-qy", "-p", folder, *wanted], check=True)


def libraries(*extras: str) -> list[str]:
    """By name, since pip would refuse the project itself on this Python."""
    project = tomllib.loads(RECIPE)["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(name for extra in extras for name in optional[extra])]
