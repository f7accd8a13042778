"""Copying the module into Foundry's data folder."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from veilroll import module_files
from veilroll.errors import Refusal

_AT_HOME = ("FoundryVTT", "foundrydata")
_SHARED = Path("/local/FoundryVTT")


def install(given: Path | None) -> Path:
    modules = _find_modules(given)
    target, incoming = modules / "veilroll", modules / ".veilroll-installing"
    shutil.rmtree(incoming, ignore_errors=True)
    for name, content in module_files.files().items():
        (incoming / name).parent.mkdir(parents=True, exist_ok=True)
        (incoming / name).write_bytes(content)
    if target.is_symlink():
        target.unlink()
    elif target.exists():
        shutil.rmtree(target)
    return incoming.rename(target)


def installed_version(given: Path | None) -> str:
    """Empty if there is no module, or none that Foundry could read."""
    with suppress(Refusal, OSError, ValueError, KeyError, TypeError):
        manifest = _find_modules(given) / "veilroll" / "module.json"
        return str(json.loads(manifest.read_bytes())["version"])
    return ""


def _find_modules(given: Path | None) -> Path:
    usual = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    places = [given] if given else [usual, *(Path.home() / n for n in _AT_HOME), _SHARED]
    for place in places:
        # People give the user data folder, its Data folder, or the modules folder in that.
        for data in (_moved_to(place) / "Data", place / "Data", place, place.resolve().parent):
            if (data / "modules").is_dir() or (data.is_dir() and data.name == "Data"):
                return data / "modules"
    message = (
        f"Found no Foundry data in {' or '.join(map(str, places))}. Foundry's setup screen shows "
        "its User Data Path under Configure. Give that folder."
    )
    raise Refusal("not_found", message, "folder")


def _moved_to(place: Path) -> Path:
    """Foundry keeps its options in the usual place even when its data has moved."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        options = (place / "Config" / "options.json").read_text(encoding="utf-8-sig")
        return Path(json.loads(options)["dataPath"])
    return place
