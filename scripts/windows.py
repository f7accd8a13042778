"""Run the tests that need no browser, and then the built program, on Windows' Python in Wine."""

import os
import subprocess
import sys
from pathlib import Path

from scripts.spare_python import RECIPE, VERSION, create, libraries

ROOT = Path(__file__).parents[1]
HOME = ROOT / ".venv" / "windows"
PYTHON = HOME / "python"
LIBRARIES = PYTHON / "Lib" / "site-packages"
# pip reads markers for the system that it runs on, so those for Windows alone are named here.
FOR_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]
FOR_TESTS = ["jsonschema", "markdown-it-py", "pytest-timeout", "pytest-xdist"]
# Later ones do not load in Debian's Wine.
FOR_TESTS += ["hypothesis<6.140", "rpds-py<0.18.1"]
TESTS = ["dice", "rules", "table", "store", "server", "protocol", "cli", "test_client.py"]
# Wine's desktop keeps the standard error of whoever first needs it. Were that the built program,
# its test would wait for ever for the end of its output.
PYTEST = "import ctypes, pytest; ctypes.windll.user32.GetDesktopWindow(); exit(pytest.main())"


def install() -> None:
    stamp = HOME / "installed"
    if not (PYTHON / "python.exe").exists():
        create(PYTHON, "--platform=win-64")
        # It crashes Debian's Wine, and `platform` can do without it.
        (PYTHON / "DLLs" / "_wmi.pyd").unlink()
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != RECIPE:
        names = [name for name in libraries("testing", "standalone") if "!= 'win32'" not in name]
        names += [*FOR_WINDOWS, *FOR_TESTS]
        target = ["--platform=win_amd64", f"--python-version={VERSION}", f"--target={LIBRARIES}"]
        pip = [sys.executable, "-m", "pip", "install", "-qU", "--only-binary=:all:", "--no-compile"]
        subprocess.run([*pip, *target, *names], check=True)
        stamp.write_text(RECIPE, encoding="utf-8")


def in_wine(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def python(*arguments: str) -> int:
    environment = os.environ | {
        "WINEPREFIX": str(HOME / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine would offer to download them.
        "WINEPATH": in_wine(PYTHON / "Library" / "bin"),
        "PYTHONPATH": in_wine(ROOT / "bridge"),
    }
    # Python in Wine cannot take a file as a standard stream.
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *arguments],  # noqa: S607
        cwd=ROOT,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while printed := os.read(process.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), printed)
    return process.returncode


def main(arguments: list[str]) -> None:
    install()
    tests = arguments or [f"tests/{name}" for name in TESTS]
    sys.exit(python("-c", PYTEST, "-q", "--numprocesses=2", "-m", "not unix", *tests))


if __name__ == "__main__":
    main(sys.argv[1:])
