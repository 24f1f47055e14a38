"""A round of a campaign that runs itself, at a phone's size: `make browser`."""

import re

from playwright.sync_api import expect

from tests.browser.demo import channel, command, demo, enter_thread, join, page, press, settled, shot, view_as

__all__ = ["page"]


def on_screen(page, label):
    """A player finds it at the foot of the channel, with no scrolling."""
    button = channel(page).get_by_role("button", name=re.compile(f"^{label}")).last
    expect(button).to_be_attached()
    settled(page)
    page.evaluate("document.getElementById('channel-timeline').scrollTop = 1e6")
    expect(button).to_be_in_viewport()
    shot(page, f"gang-{label}")
    button.click()


def pick(page, prompt, line):
    menu = channel(page).get_by_role("combobox").filter(has_text=prompt).last
    expect(menu).to_be_attached()
    settled(page)
    shot(page, f"gang-{prompt}")
    menu.click()
    page.get_by_role("option", name=re.compile(f"^{line}")).first.click()


def submit(page, answer, *, field, house=None):
    form = page.get_by_role("dialog")
    if house:
        form.get_by_role("combobox").click()
        page.get_by_role("option", name=house).click()
    form.get_by_role("textbox", name=field).fill(answer)
    form.get_by_role("button", name="Submit").click()
    expect(form).to_have_count(0)


def test_a_gang_is_founded_fights_and_spends_what_it_earned(page, tmp_path):
    with demo(page, tmp_path):
        command(page, "campaign create", "Sump War", "toll-bridge", answer="Run it for me")
        press(page, "Credits and XP")
        submit(page, "3", field="XP for each fighter")
        press(page, "Run it for me")
        expect(channel(page)).to_contain_text("Nothing more is needed")
        join(page, "Dock Rats")
        view_as(page, "Player Two")
        press(page, "Found a gang")
        submit(page, "Acid Queens", field="name", house="Escher")
        on_screen(page, "Fill the rest")
        on_screen(page, "Finish founding")
        expect(channel(page)).to_contain_text("has founded Acid Queens")
        view_as(page, "Player One")
        press(page, "Pair round 1")
        enter_thread(page)
        press(page, "Start")
        expect(channel(page).get_by_role("button", name="Deploy")).to_be_visible()
        command(page, "game concede", answer="Concede for side")
        press(page, "Concede")
        expect(channel(page)).to_contain_text("Acid Queens won")
        view_as(page, "Player Two")
        on_screen(page, "After the battle")
        on_screen(page, "Collect income")
        expect(channel(page)).to_contain_text("collects income")
        on_screen(page, "Spend ")
        pick(page, "Improve", "Wil")
        expect(channel(page)).to_contain_text("advances")
        on_screen(page, "Trade")
        on_screen(page, "Seek rare goods")
        expect(channel(page)).to_contain_text("to the Trading Post")
        pick(page, "Buy for", "The stash")
        pick(page, "Buy: basic", "Reclaimed autogun")
        expect(channel(page)).to_contain_text("buys Reclaimed autogun for the stash")
        on_screen(page, "Done")
        expect(channel(page)).to_contain_text("ready for its next battle")
