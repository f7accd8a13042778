"""Chromium, and the people who sit at it."""

import asyncio
import json
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from check import BROWSERS

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=15_000)


@asynccontextmanager
async def chromium(*arguments):
    """With no browser on the path, Playwright's own is tried, and its absence is an error."""
    path = os.environ.get("VEILROLL_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    # Every `.test` name is this machine, and no other name resolves.
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server", *arguments]
        )
        try:
            yield Browsers(browser)
        finally:
            await browser.close()


class Browsers:
    def __init__(self, browser):
        self.browser = browser
        self.errors = []

    async def open(self, url, context=None, **options):
        """A page in a browser profile of its own. `page.received` holds every socket frame."""
        options = {
            "viewport": {"width": 1400, "height": 820},
            "ignore_https_errors": True,
            **options,
        }
        context = context or await self.browser.new_context(**options)
        context.set_default_timeout(15_000)
        page = await context.new_page()
        page.received, page.urls = [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on(
            "console",
            lambda line: "Content Security" in line.text and self.errors.append(line.text),
        )
        page.on("request", lambda request: page.urls.append(request.url))

        def watch(socket):
            page.urls.append(socket.url)
            socket.on("framereceived", lambda frame: page.received.append(frame))

        page.on("websocket", watch)
        await page.goto(url)
        return page


def press(within, name):
    return button(within, name).click()


def field(within, label):
    return within.get_by_label(label, exact=True).filter(visible=True).first


def unfold(within, summary):
    return (
        within.locator("details:not([open]) > summary", has_text=summary)
        .filter(visible=True)
        .first.click()
    )


async def working(card):
    """The card, with its first row unfolded."""
    await card.locator(".vr-result:not([open]) > summary").first.click()
    return card


def tab(page, name):
    return page.get_by_role("tab", name=name, exact=True).click()


def cards(page):
    return page.locator(".vr-feed .vr-card").filter(visible=True)


def picker(page):
    return page.get_by_role("combobox", name="Check", exact=True)


async def choose(page, typed, *names):
    for name in names:
        await page.locator(".vr-call .vr-chip", has_text=name).first.click()
    search = picker(page)
    await search.fill(typed)
    # News of the check may still be on its way to this page.
    await page.get_by_role("listbox").get_by_role("option", disabled=False).first.wait_for()
    await search.press("Enter")


async def accessible(page, within=None):
    await page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    found = await page.evaluate(
        "(within) => axe.run(within ?? document, { preload: false })", within
    )
    problems = [
        (v["id"], node["html"], node["failureSummary"])
        for v in found["violations"]
        for node in v["nodes"]
    ]
    assert not problems, json.dumps(problems, indent=1)


def certificate(folder):
    """A self-signed pair of files, and a server context that uses them."""
    cert, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run(
        [*request.split(), "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(cert, key)
    return context


async def double_click(page, control, gap=0.15):
    """Two clicks on one spot, whatever lies there by the second. Returns once both have told."""
    await control.hover()
    box = await control.bounding_box()
    for drift in (0, 2):
        await page.mouse.click(box["x"] + box["width"] / 2 + drift, box["y"] + box["height"] / 2)
        await asyncio.sleep(gap)
    await expect(page.locator("[aria-busy]")).to_have_count(0)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first
