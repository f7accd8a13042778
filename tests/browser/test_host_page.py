from playwright.async_api import expect

from tests.browser.support import accessible, button, cards, double_click, field, press
from tests.support.wire import host_code

MARKUP = "<img src=x onerror=alert(1)>"


async def test_host_renames_backs_up_deletes_and_opens(browsers, bridge, game):
    await bridge.token(MARKUP)
    address = f"http://127.0.0.1:{bridge.port}/host"
    page = await browsers.open(f"{address}#code={await host_code(bridge.data)}")
    await press(page.get_by_role("group", name="main"), "Rename")
    await field(page, "New name for “main”").fill(MARKUP.upper())
    await press(page, "Save")
    await expect(page.get_by_role("alert")).to_contain_text("already")
    await field(page, "New name for “main”").fill("Friday")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("group", name="Friday")).to_contain_text("People: 3")

    await page.reload()
    await double_click(page, button(page, "Back up now"))
    await expect(page.get_by_role("status")).to_contain_text("Backed up to")
    assert len(list(bridge.data.glob("veilroll-2*.db"))) == 1
    doomed = page.get_by_role("group", name=MARKUP)
    await double_click(page, button(doomed, "Delete"))
    await accessible(page)
    await press(doomed, "Delete: sure?")
    await expect(page.get_by_role("status")).to_contain_text(f"“{MARKUP}” is deleted")
    await expect(page.get_by_role("button", name="Rename")).to_have_count(1)

    other_tab = await browsers.open(address, page.context)
    await expect(other_tab.get_by_role("status")).to_contain_text("needs a new link")
    await press(page, "Open as GM")
    await expect(page.locator("header")).to_contain_text("GM of “Friday”")
    await page.go_back()
    await press(page, "Sign out")
    await expect(page.get_by_role("status")).to_contain_text("needs a new link")


async def test_deleted_table_comes_back_from_its_backup(browsers, bridge, game):
    address = f"http://127.0.0.1:{bridge.port}"
    await bridge.token("Friday")
    await game.call(label="Kept")
    page = await browsers.open(f"{address}/host#code={await host_code(bridge.data)}")
    player = await browsers.open(f"{address}/#token={game.tokens['owner']}")
    await expect(cards(player)).to_have_count(1)
    for label in ("Delete", "Delete: sure?"):
        await press(page.get_by_role("group", name="Friday"), label)
    await expect(page.get_by_role("group", name="Friday")).to_have_count(0)
    await game.call(label="Lost")
    await expect(cards(player)).to_have_count(2)

    backup = page.get_by_role("group", name="veilroll-before-deleting")
    await double_click(page, button(backup, "Restore"))
    await press(backup, "Restore: sure?")
    await expect(page.get_by_role("group", name="Friday")).to_be_visible()
    said = page.get_by_role("status").filter(has_text="Every table is back")
    await expect(said).to_be_in_viewport()
    await expect(page.get_by_role("group", name="veilroll-replaced")).to_have_count(1)
    await expect(cards(player)).to_have_count(1)
    await expect(cards(player)).to_contain_text("Kept")
    await accessible(page)
