"""The Foundry module that ships with the bridge."""

import io
import zipfile
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the module inside the package; a checkout keeps it beside `bridge`.
_ROOT = next(filter(Path.is_dir, (_PACKAGE / "module", _PACKAGE.parents[1] / "foundry-module")))


@cache
def files() -> dict[str, bytes]:
    """By path. Serving from this list means that no request can name a file outside it."""
    found = sorted(path for path in _ROOT.rglob("*.*") if not path.name.startswith("."))
    return {path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in found}


@cache
def archive() -> bytes:
    return zipped(files())


def zipped(contents: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in contents.items():
            target.writestr(name, content)
    return packed.getvalue()
