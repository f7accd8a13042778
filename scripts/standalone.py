"""Build the standalone program for this system, with the module's zip and manifest beside it."""

import argparse
import json
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from scripts import spare_python
from veilroll import module_files

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "bridge" / "veilroll"
SPARE = ROOT / ".venv" / "spare"


def packable_python() -> str:
    """This one, unless it lacks its shared library."""
    setting = sysconfig.get_config_var
    if sys.platform != "linux" or Path(setting("LIBDIR"), setting("INSTSONAME")).exists():
        return sys.executable
    print(f"This Python has no shared library, so the program gets Python {spare_python.VERSION}.")
    python = str(SPARE / "bin" / "python")
    if not Path(python).exists():
        spare_python.create(SPARE, "libpython")
    pip = [python, "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, *spare_python.libraries("standalone")], check=True)
    return python


def build_program(dist: Path) -> None:
    data = {ROOT / "foundry-module": Path("veilroll/module")}
    for path in (*PACKAGE.rglob("*.toml"), *PACKAGE.rglob("*.json")):
        data[path] = path.parent.relative_to(PACKAGE.parent)
    with tempfile.TemporaryDirectory() as work:
        options = ["--onefile", "--name=veilroll", "--noconfirm", "--log-level=WARN"]
        options += [f"--distpath={dist}", f"--workpath={work}", f"--specpath={work}"]
        options += [f"--paths={PACKAGE.parent}", "--collect-submodules=uvloop"]
        options += [f"--exclude-module={name}" for name in ("pytest", "setuptools", "tkinter")]
        options += [f"--add-data={source}:{place}" for source, place in data.items()]
        entry = str(PACKAGE / "cli" / "standalone.py")
        subprocess.run([packable_python(), "-m", "PyInstaller", *options, entry], check=True)


def write_module(dist: Path, repository: str | None) -> None:
    manifest = json.loads(module_files.files()["module.json"])
    if repository:
        releases = f"{repository.rstrip('/')}/releases"
        manifest["url"] = repository
        manifest["manifest"] = f"{releases}/latest/download/module.json"
        manifest["download"] = f"{releases}/download/v{manifest['version']}/module.zip"
    text = json.dumps(manifest, indent=2).encode()
    (dist / "module.json").write_bytes(text)
    # Foundry looks for updates where the installed manifest says.
    (dist / "module.zip").write_bytes(
        module_files.zipped(module_files.files() | {"module.json": text})
    )


def main() -> None:
    parser = argparse.ArgumentParser("check.py --build", description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="the default is dist")
    parser.add_argument("--repository", help="the GitHub address whose releases will hold them")
    options = parser.parse_args()
    build_program(options.into)
    write_module(options.into, options.repository)
    print(f"Built in {options.into}")


if __name__ == "__main__":
    main()
