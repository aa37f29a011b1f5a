"""A jury's work in Chromium, on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from support.browsing import go, press
from support.project import PRODUCT, SUM

pytestmark = pytest.mark.slow


def check_width(page):
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def apply(page, question, words):
    expect(page.locator("h1")).to_contain_text(question)
    expect(page.locator("main")).to_contain_text(words)
    check_width(page)
    press(page, "Apply")
    expect(page.locator("#notices .notice")).to_be_visible()


def test_each_change_asks_first_and_is_logged(server, project, sign_in):
    project.problem(id="other")
    server.write_spec(problems="sum, other")
    ann, bo, cy = server.start().add_people("Ann", "Bo", "Cy")
    assert [ann.solve(PRODUCT), bo.solve(SUM), cy.solve(SUM, "other")] == ["WA", "AC", "AC"]
    server.restart(problems="other, sum")
    jury = sign_in("organiser", server.organiser.password, 390)
    check_width(jury)
    go(jury, "Show what would change")
    apply(jury, "Apply the edits of contest.yaml?", "A, sum, becomes B.")

    jury.goto(f"{server.url}/submissions/1")
    jury.get_by_text("Overrule", exact=True).click()
    jury.get_by_label("Verdict").select_option("PA")
    jury.get_by_label("Points").fill("60")
    jury.get_by_label("Why").fill("The statement was unclear")
    check_width(jury)
    press(jury, "Show what would change")
    apply(jury, "Overrule submission 1 to B by Ann (ann)?", "0 → 60")
    expect(jury.locator("#result .banner")).to_contain_text("The statement was unclear")

    jury.goto(f"{server.url}/organiser/people/{bo.id}")
    check_width(jury)
    press(jury, "Make a guest")
    apply(jury, "Make Bo (bo) a guest?", "3 → 2")
    go(jury, "Organise")
    go(jury, "Withdraw")
    apply(jury, "Withdraw A, other?", "100 → 0")
    press(jury, "End now")
    expect(jury.locator("#results")).to_contain_text("Nothing is pending")
    press(jury, "Finalize")
    apply(jury, "Finalize the results?", "No rank or total would change.")
    go(jury, "The log of changes")
    expect(jury.locator("#log .text").nth(1)).to_have_text("End the contest.")
    check_width(jury)

    page = sign_in(ann.username, ann.password, 390)
    go(page, "Scoreboard")
    expect(page.locator(".board tbody .rank")).to_have_text(["–", "1", "2"])
    expect(page.locator(".board .problem").first).to_contain_text("withdrawn")
    expect(page.locator("#board")).to_have_text("These results are final.")
    check_width(page)
