"""Plain HTTP: the page, the module's files, its manifest and its zip."""

import json
import re
from http import HTTPStatus
from pathlib import PurePosixPath

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from veilroll import __version__, module_files
from veilroll.messages import PROTOCOL

# `mimetypes` is not used: on Windows it reads the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".zip": "application/zip",
}
_PAGES = {"/": "page/index.html", "/host": "page/host.html"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_ONLY_READING = b"This bridge takes only GET and HEAD, with no body.\n"
_ORIGIN = re.compile(r"https?://[\w.\-:\[\]]{1,255}(/[\w.~\-/]{0,200})?", re.ASCII)


def respond(request: Request) -> Response | None:
    """Answer any request but the socket's."""
    path = request.path.partition("?")[0]
    if path == "/ws":
        return None
    if request.method not in ("GET", "HEAD"):
        response = _response(request, HTTPStatus.METHOD_NOT_ALLOWED, _ONLY_READING)
        response.headers["Allow"] = "GET, HEAD"
        return response
    if path == "/health":
        health = {"status": "ok", "version": __version__, "protocol": PROTOCOL}
        response = _response(request, HTTPStatus.OK, json.dumps(health).encode(), ".json")
        response.headers["Access-Control-Allow-Origin"] = "*"  # For the module's connection test.
        return response
    if path == "/module.json":
        return _manifest(request)
    if path == "/module.zip":
        return _response(request, HTTPStatus.OK, module_files.archive(), ".zip")
    name = _PAGES.get(path) or path.removeprefix("/module/")
    if body := module_files.files().get(name):
        return _response(request, HTTPStatus.OK, body, PurePosixPath(name).suffix)
    return _response(request, HTTPStatus.NOT_FOUND, b"Not found.\n")


def unreadable() -> Response:
    return _response(Request("", Headers()), HTTPStatus.BAD_REQUEST, _ONLY_READING)


def _manifest(request: Request) -> Response:
    def header(name: str, default: str = "") -> str:
        return next(iter(request.headers.get_all(name)), default)

    prefix = header("X-Forwarded-Prefix").rstrip("/")
    origin = f"{header('X-Forwarded-Proto', 'http')}://{header('Host')}{prefix}"
    if not _ORIGIN.fullmatch(origin):
        return _response(request, HTTPStatus.BAD_REQUEST, b"The Host header is not an address.\n")
    manifest = json.loads(module_files.files()["module.json"])
    manifest |= {"manifest": f"{origin}/module.json", "download": f"{origin}/module.zip"}
    return _response(request, HTTPStatus.OK, json.dumps(manifest, indent=2).encode(), ".json")


def _response(request: Request, status: HTTPStatus, body: bytes, suffix: str = "") -> Response:
    headers = Headers(
        {
            "Content-Type": _TYPES.get(suffix, "text/plain; charset=utf-8"),
            "Content-Length": str(len(body)),
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
            "Connection": "close",
        }
    )
    return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else body)
