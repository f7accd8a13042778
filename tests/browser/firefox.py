"""The system's own Firefox, through WebDriver BiDi. Playwright drives only its own build."""

import asyncio
import json
import re
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from dataclasses import dataclass

from websockets.asyncio.client import connect

# Waits for a visible, enabled match whose label or text holds the words.
FIND = """async (selector, words) => {
  for (const deadline = Date.now() + 15_000; Date.now() < deadline; ) {
    const found = [...document.querySelectorAll(selector)].find(
      (one) => one.checkVisibility() && `${one.ariaLabel} ${one.textContent}`.includes(words),
    );
    if (found && !document.querySelector("[aria-busy]")) {
      found.scrollIntoView({ block: "center" });
      return found;
    }
    await new Promise((later) => setTimeout(later, 50));
  }
  throw new Error(`No ${selector} with ${words} in: ${document.body.innerText}`);
}"""


@asynccontextmanager
async def firefox(profile):
    profile.mkdir()
    # No name resolves and no proxy is used, so only this computer is reached.
    settings = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
    (profile / "user.js").write_text(settings)
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    process = await asyncio.create_subprocess_exec("firefox", *options, stderr=PIPE)
    try:
        while not (
            found := re.search(r"ws://\S+", line := (await process.stderr.readline()).decode())
        ):
            assert line, "Firefox did not start"
        async with connect(f"{found[0]}/session", proxy=None) as socket:
            await (browser := Firefox(socket)).ask("session.new", capabilities={})
            await browser.ask("session.subscribe", events=["log.entryAdded"])
            yield browser
    finally:
        process.terminate()
        await process.communicate()


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []

    async def ask(self, method, **params):
        await self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(await self.socket.recv()))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    async def open(self, url):
        context = (await self.ask("browsingContext.create", type="window"))["context"]
        await self.ask("browsingContext.navigate", context=context, url=url, wait="complete")
        return Window(self, context)


@dataclass
class Window:
    browser: Firefox
    context: str

    async def find(self, selector, words=""):
        ran = await self.browser.ask(
            "script.callFunction",
            functionDeclaration=FIND,
            arguments=[{"type": "string", "value": text} for text in (selector, words)],
            target={"context": self.context},
            awaitPromise=True,
        )
        assert ran["type"] == "success", ran["exceptionDetails"]["text"]
        return {"sharedId": ran["result"]["sharedId"]}

    async def press(self, words, selector="button"):
        await asyncio.sleep(0.6)  # Or a press on the same spot would count as a double click.
        origin = {"type": "element", "element": await self.find(selector, words)}
        clicks = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        await self.act(
            "pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *clicks]
        )

    async def type(self, text):
        await self.act(
            "key", [{"type": f"key{way}", "value": c} for c in text for way in ("Down", "Up")]
        )

    async def act(self, source, actions):
        actions = [{"type": source, "id": source, "actions": actions}]
        await self.browser.ask("input.performActions", context=self.context, actions=actions)

    async def reload(self):
        await self.browser.ask("browsingContext.reload", context=self.context, wait="complete")
