"""The demo in a real browser: `make browser`. Its name keeps it out of `make test`.

SCREENSHOTS may name a folder for pictures of the page.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.ui.help import topics

ROOT = Path(__file__).parents[2]
PHONE = {"width": 400, "height": 800}
expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "Put chromium on PATH, or name a browser in CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser.new_page(viewport=PHONE)
        browser.close()


@contextmanager
def demo(page, folder):
    command = [sys.executable, "-uc", "from bot.cli import main; main()", "demo", "--no-browser"]
    with subprocess.Popen(
        [*command, "--keep", folder], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            first = process.stdout.readline()
            assert first, process.stderr.read()
            page.goto(first.split()[-1])
            yield
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1] == "" and process.returncode == 0
        finally:
            process.kill()


def shot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.evaluate("document.getElementById('channel-timeline').scrollTop = 1e6")
        page.screenshot(path=Path(folder, f"{name}.png"))


def channel(page):
    return page.locator("#channel-message-list")


def settled(page):
    expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


def command(page, name, *values, answer):
    """Types a slash command, with its required options in order."""
    settled(page)
    page.locator("#channel-composer-input").fill(f"/{name}")
    page.get_by_role("option", name=name).first.click()
    for value in values:
        page.keyboard.type(value)
        page.keyboard.press("Tab")
    page.locator("#send-message").click()
    expect(channel(page)).to_contain_text(answer)


def press(page, label):
    settled(page)
    channel(page).get_by_role("button", name=re.compile(f"^{label}")).last.click()


def view_as(page, player):
    settled(page)
    page.locator("#viewer-picker").select_option(label=player)


def enter_thread(page):
    expect(page.locator("#channel-picker option")).to_have_count(2)
    with page.expect_navigation():
        page.locator("#channel-picker").select_option(index=1)
    expect(page.locator("#channel-name")).to_contain_text("Sump War")


def join(page, roster):
    press(page, "Join")
    form = page.get_by_role("dialog")
    form.get_by_role("combobox").click()
    page.get_by_role("option", name=roster).click()
    form.get_by_role("button", name="Submit").click()
    expect(channel(page)).to_contain_text(f"joins with {roster}")


def to_play(page):
    return re.findall(r"(Player \w+) to play", channel(page).inner_text())[-1]


def assert_fits_one_screen(page, picture):
    last = channel(page).get_by_role("button", name="Whole board").last.locator("xpath=..").bounding_box()
    room = page.locator("#channel-timeline").bounding_box()["height"]
    assert last["y"] + last["height"] - picture.bounding_box()["y"] <= room


def test_a_campaigns_battle_is_played_in_its_thread_and_kept(page, tmp_path):
    with demo(page, tmp_path):
        command(page, "campaign create", "Sump War", "toll-bridge", answer="Sump War")
        join(page, "Dock Rats")
        view_as(page, "Player Two")
        join(page, "Glass Vipers")
        view_as(page, "Player One")
        command(page, "campaign pair", answer="Battle 1")
        shot(page, "paired")
        enter_thread(page)
        press(page, "Start")
        expect(channel(page).get_by_role("button", name="Deploy")).to_be_visible()
        shot(page, "started")
    with demo(page, tmp_path):
        enter_thread(page)
        expect(channel(page).get_by_role("button", name="Deploy")).to_be_visible()
        first, second = "Player One", "Player Two"
        if to_play(page) != first:
            first, second = second, first
            view_as(page, first)
        press(page, "Deploy")
        expect(channel(page)).to_contain_text(f"{second} to play")
        picture = channel(page).get_by_role("img", name=re.compile("Toll Bridge")).last
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        shot(page, "kept")
        assert_fits_one_screen(page, picture)


def spare_height(page, text):
    """Of the screen, around the newest message that says this."""
    message = channel(page).locator("> *").filter(has_text=text).last
    expect(message).to_be_visible()
    settled(page)
    return page.locator("#channel-timeline").bounding_box()["height"] - message.bounding_box()["height"]


def test_every_help_page_and_a_lobby_fit_one_screen(page, tmp_path):
    first, *others = topics().values()
    with demo(page, tmp_path):
        spare = {first.title: spare_height(page, first.intro)}
        for topic in others:
            channel(page).get_by_role("combobox").last.click()
            page.get_by_role("option", name=topic.want).click()
            spare[topic.title] = spare_height(page, topic.intro)
        command(page, "game new", "toll-bridge", answer="Side A")
        press(page, "Play the bot$")
        spare["The lobby"] = spare_height(page, "Press Start")
        shot(page, "lobby")
    assert not {name: height for name, height in spare.items() if height < 0}


def test_a_rounds_plan_fits_one_screen_from_its_title_to_its_buttons(page, tmp_path):
    with demo(page, tmp_path):
        command(page, "game new", "toll-bridge", answer="Side A")
        for label in ("Play the bot$", "Start", "Deploy"):
            press(page, label)
        command(page, "plan", answer="Your plan for round")
        expect(channel(page).locator("img").last).not_to_have_js_property("naturalWidth", 0)
        shot(page, "plan")
        top = channel(page).get_by_text("Your plan for round").last.bounding_box()["y"]
        last = channel(page).get_by_role("button", name="Accept all").last.bounding_box()
        assert last["y"] + last["height"] - top <= page.locator("#channel-timeline").bounding_box()["height"]
