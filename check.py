"""Install what the checks need, then run every lint and test."""

import argparse
import os
import shutil
import subprocess
import sys

from run import PROGRAMS, PYTHON, ROOT, install

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUICK = ("tests/rules", "tests/table", "tests/protocol", "--ignore=tests/table/test_secrecy.py")
PICTURED = ("tests/browser/test_evening.py", "tests/browser/test_start_page.py")
GENERATED = "// Generated from {} by `python3 check.py --fix`."


def run(*command: str, feed: str | None = None, capture: bool = False) -> str:
    print("$", " ".join(command).replace(f"{PROGRAMS}{os.sep}", ""), flush=True)
    output = subprocess.PIPE if capture else None
    done = subprocess.run(command, cwd=ROOT, input=feed, stdout=output, encoding="utf-8")
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def apt_install(*packages: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    root = [] if os.geteuid() == 0 else ["sudo"]
    run(*root, "apt-get", "update", "-qq")
    run(
        *root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "-y", *packages
    )
    return True


def require(**packages: str) -> None:
    """Each program, with the Debian packages that bring it."""
    for program, names in packages.items():
        if not shutil.which(program) and not apt_install(*names.split()):
            sys.exit(f"The checks need {program}. Install it, then run this again.")


def install_programs() -> str:
    """Return the path of `npx`."""
    has_browser = "VEILROLL_CHROMIUM" in os.environ or any(map(shutil.which, BROWSERS))
    if not has_browser and not apt_install("chromium-headless-shell"):
        run(PYTHON, "-m", "playwright", "install", "chromium")
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin"
    require(nginx="nginx-light", openssl="openssl", npm="npm", objdump="binutils")
    require(firefox="firefox-esr")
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
        "protocol/kinds.md": run(PYTHON, "-m", "scripts.kinds", capture=True),
        "foundry-module/scripts/link/command-pattern.js": pattern,
    }.items():
        path = ROOT / name
        if fix:
            path.write_text(fresh, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != fresh:
            sys.exit(f"{name} is stale. Run: python3 check.py --fix")


def lint(npx: str, *, fix: bool) -> None:
    check_generated(npx, fix=fix)
    run(PYTHON, "-m", "ruff", "format", *([] if fix else ["--check"]))
    run(npx, "prettier", "--log-level=warn", "--write" if fix else "--check", ".")
    run(PYTHON, "-m", "ruff", "check", *(["--fix"] if fix else []))
    run(npx, "eslint")
    run(PYTHON, "-m", "mypy", "--strict")
    run(npx, "tsc", "--checkJs")
    run(str(PROGRAMS / "lint-imports"), "--no-logo")


def test(*selection: str) -> None:
    run("node", "--test", *map(str, sorted((ROOT / "tests" / "js").glob("*.test.js"))))
    run(PYTHON, "-m", "pytest", "-q", "--numprocesses=2", *selection)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--fix", action="store_true", help="rewrite what can be, and only lint")
    instead("--quick", action="store_true", help="only the checks that take under a minute")
    instead("--pictures", action="store_true", help="retake the manual's pictures")
    for name, about in {
        "--benchmark": "run the benchmark, or the parts of it that follow",
        "--windows": "run the tests that need no browser, or those that follow, in Wine",
        "--build": "build the standalone program",
    }.items():
        instead(name, nargs=argparse.REMAINDER, help=about)
    options = parser.parse_args()
    install("[dev]")
    if options.build is not None:
        run(PYTHON, "-m", "scripts.standalone", *options.build)
    elif options.windows is not None:
        require(wine="wine wine64")
        run(PYTHON, "-m", "scripts.windows", *options.windows)
    elif options.benchmark is not None:
        install_programs()
        run(PYTHON, "-m", "tests.benchmark", *options.benchmark)
    elif options.pictures:
        install_programs()
        run(PYTHON, "-m", "pytest", "-q", *PICTURED, "--pictures=docs/pictures")
    elif options.quick:
        install_programs()
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "mypy", "--strict")
        test(*QUICK)
    else:
        lint(install_programs(), fix=options.fix)
        if not options.fix:
            test()


if __name__ == "__main__":
    main()
