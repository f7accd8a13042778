"""Install what the checks need, then run every lint and test."""

import argparse
import os
import shutil
import subprocess
import sys

from run import PROGRAMS, PYTHON, ROOT, install

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
GENERATED = "// Generated from {} by `python3 check.py --fix`."


def run(*command: str, feed: str | None = None, capture: bool = False) -> str:
    print("$", " ".join(command).replace(f"{PROGRAMS}{os.sep}", ""), flush=True)
    output = subprocess.PIPE if capture else None
    done = subprocess.run(command, cwd=ROOT, input=feed, stdout=output, encoding="utf-8")
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def apt_install(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    root = [] if os.geteuid() == 0 else ["sudo"]
    run(*root, "apt-get", "update", "-qq")
    run(*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "-y", package)
    return True


def install_programs() -> str:
    """Return the path of `npx`."""
    has_browser = "VEILROLL_CHROMIUM" in os.environ or any(map(shutil.which, BROWSERS))
    if not has_browser and not apt_install("chromium"):
        run(PYTHON, "-m", "playwright", "install", "chromium")
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin"
    for program, package in (("nginx", "nginx-light"), ("openssl", "openssl"), ("npm", "npm")):
        if not shutil.which(program) and not apt_install(package):
            sys.exit(f"The checks need {program}. Install it, then run this again.")
    installed, lock = ROOT / "node_modules" / ".package-lock.json", ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run(str(shutil.which("npm")), "ci", "--no-audit", "--no-fund")
    return str(shutil.which("npx"))


def check_generated(npx: str, *, fix: bool) -> None:
    schema = run(PYTHON, "-m", "veilroll.messages.schema", capture=True)
    options = ("--no-additionalProperties", "--maxItems=-1", "--ignoreMinAndMaxItems")
    banner = f"--bannerComment={GENERATED.format('schema.json')}"
    types = run(npx, "json2ts", *options, banner, feed=schema, capture=True)
    printing = "import json, veilroll.rules.commands as c; print(json.dumps(c.PATTERN), end=';')"
    pattern = f"export const COMMAND_PATTERN = {run(PYTHON, '-c', printing, capture=True)}\n"
    pattern = f"{GENERATED.format('commands.py')}\n{pattern}"
    for name, fresh in {
        "protocol/schema.json": schema,
        "protocol/types.d.ts": types,
        "foundry-module/scripts/link/command-pattern.js": pattern,
    }.items():
        path = ROOT / name
        if fix:
            path.write_text(fresh, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != fresh:
            sys.exit(f"{name} is stale. Run: python3 check.py --fix")


def check(npx: str, *, fix: bool) -> None:
    check_generated(npx, fix=fix)
    run(PYTHON, "-m", "ruff", "format", *([] if fix else ["--check"]))
    run(npx, "prettier", "--log-level=warn", "--write" if fix else "--check", ".")
    run(PYTHON, "-m", "ruff", "check", *(["--fix"] if fix else []))
    run(npx, "eslint")
    run(PYTHON, "-m", "mypy", "--strict")
    run(npx, "tsc", "--checkJs")
    run(str(PROGRAMS / "lint-imports"), "--no-logo")
    if not fix:
        run("node", "--test", *map(str, sorted((ROOT / "tests" / "js").glob("*.test.js"))))
        run(PYTHON, "-m", "pytest", "-q", "--numprocesses=2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="rewrite what can be, and only lint")
    parser.add_argument("--benchmark", nargs="*", metavar="PART", help="run the benchmark instead")
    options = parser.parse_args()
    install("[dev]")
    npx = install_programs()
    if options.benchmark is None:
        check(npx, fix=options.fix)
    else:
        run(PYTHON, "-m", "tests.benchmark", *options.benchmark)


if __name__ == "__main__":
    main()
