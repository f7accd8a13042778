"""Install Veilroll beside this file, then run it. With no command, it runs the bridge."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def install(extras: str = "") -> None:
    """Does nothing if this folder, Python and list of dependencies have been installed already."""
    if sys.version_info < (3, 15):
        sys.exit("Veilroll needs Python 3.15 or newer, from https://www.python.org/downloads/")
    recipe = f"{ROOT}{extras}".encode() + (ROOT / "pyproject.toml").read_bytes()
    python = f"installed-{sys.version_info.major}.{sys.version_info.minor}"
    stamp = ENVIRONMENT / f"{python}-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting Veilroll up. This happens once, and needs the internet.", flush=True)
    try:
        if not any(ENVIRONMENT.glob(f"{python}-*")):
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
        print("Downloading its libraries...", flush=True)
        subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            "Set-up failed. Check that you are online and can write to this folder.\n"
            "On Debian or Ubuntu, also run: sudo apt install python3-venv"
        )
    stamp.touch()


def main(arguments: list[str]) -> None:
    install()
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")
    ):
        arguments = ["serve", *arguments]
    if arguments[0] in ("serve", "start"):
        launcher = "py" if os.name == "nt" else "python3"
        print(f"Where you read `veilroll COMMAND`, type `{launcher} run.py COMMAND`.", flush=True)
    command = [PYTHON, "-m", "veilroll", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # noqa: S606
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the bridge too; wait for it.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
