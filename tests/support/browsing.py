"""What a person does on a contest's pages, in a browser."""

import re

from playwright.sync_api import expect


def enter(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")
    expect(page.locator(".top .who")).not_to_have_text("Sign in")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=re.compile(f"^{name}")).first.click()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def submit(page, source, verdicts):
    """`verdicts` are all of this problem's, the newest first. They come without a reload."""
    page.evaluate("window.isSamePage = true")
    page.get_by_label("Or paste the source").fill(source)
    press(page, "Submit")
    expect(page.locator("#attempts .chip")).to_have_text(verdicts)
    assert page.evaluate("window.isSamePage")
