"""A whole contest in Chromium."""

import csv
import re

import pytest
from playwright.sync_api import expect

from support.browsing import go, press, submit
from support.project import PRODUCT, SUM

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
CHEAT = "print(4 if input() == '2 2' else 3)"


def expect_board(page, *rows):
    patterns = [re.compile(row.replace(" ", r"\s*")) for row in rows]
    expect(page.locator(".board tbody tr")).to_have_text(patterns)


def test_a_whole_contest(server, project, sign_in, tmp_path):
    server.write_spec("duration: 1h\nfreeze: 10min\n")
    organiser = sign_in("organiser", server.start().organiser.password)
    go(organiser, "People")
    organiser.get_by_label("Names, one on each line").fill(f"Ann\nBo\nCy{MARKUP}")
    press(organiser, "Make the accounts")
    with organiser.expect_download() as download:
        organiser.get_by_role("link", name="Download as CSV").click()
    accounts = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    ann, bo, cy = (
        sign_in(row["username"], row["password"], width)
        for row, width in zip(accounts, (1280, 390, 1280), strict=True)
    )
    expect(ann.get_by_role("heading", name="has not started")).to_be_visible()

    go(organiser, "Organise$")
    press(organiser, "Start now")
    for page in (ann, bo, cy):
        go(page, "Two Numbers")
    expect(ann.locator("#clock")).to_have_text(re.compile(r"0:5\d:\d\d left"))
    submit(ann, CHEAT, ["AC"])
    submit(bo, "print(", ["CE"])
    submit(bo, PRODUCT, ["WA", "CE"])
    submit(cy, f"print('{MARKUP}')", ["WA"])
    go(cy, "Submission 4")
    expect(cy.locator(".excerpts .output")).to_contain_text(MARKUP)

    go(cy, "Messages")
    cy.get_by_label("Ask the organiser").fill(f"May a be 5? {MARKUP}")
    press(cy, "Ask")
    go(organiser, "Messages 1")
    organiser.get_by_label("Answer", exact=True).fill(f"Yes. {MARKUP}")
    press(organiser, "Show both to everyone")
    expect(cy.locator(".reply")).to_contain_text(f"Yes. {MARKUP}")
    expect(bo.locator("#news")).to_contain_text(f"Answer: Yes. {MARKUP}")

    go(organiser, "Organise$")
    organiser.get_by_label("Move the end by").fill("-51min")  # into the last ten minutes
    press(organiser, "Move")
    expect(organiser.locator("main")).to_contain_text("The scoreboard is frozen at once.")
    organiser.wait_for_timeout(1100)  # the freeze begins in a later second than was previewed
    press(organiser, "Apply")
    expect(organiser.get_by_role("button", name="Unfreeze")).to_be_visible()
    (file := tmp_path / "sum.py").write_text(SUM)
    bo.get_by_label("A file").set_input_files(file)
    press(bo, "Submit")
    expect(bo.locator("#attempts .chip")).to_have_text(["AC", "WA", "CE"])
    go(cy, "Scoreboard")
    expect(cy.locator("#board .banner")).to_contain_text("is frozen: what is sent")
    expect_board(
        cy, r"1 Ann 1 \d min \d 1 try", r"2 Bo 0 0 min \? 1 \+ 1\?", "2 Cy.* 0 0 min ✗ 1 try"
    )
    expect(cy.locator(".board .first")).to_have_count(1)

    project.write({"problems/sum/data/2.in": "5 5\n", "problems/sum/data/2.ans": "10\n"})
    go(organiser, "Rejudge")
    press(organiser, "Show what would change")
    expect(organiser.locator("#rejudge")).to_contain_text("Of 5 submissions, 1 would change.")
    expect(ann.locator("#attempts .chip")).to_have_text(["AC"])
    press(organiser, "Apply")
    expect(ann.locator("#attempts .chip")).to_have_text(["WA"])

    press(organiser, "End now")
    expect(ann.locator("#clock")).to_have_text("Ended")
    ann.get_by_label("Or paste the source").fill(SUM)
    press(ann, "Submit")
    expect(ann.locator("#notices")).to_contain_text("is practice, and does not count")
    expect(ann.get_by_label("Or paste the source")).to_have_value(SUM)
    press(organiser, "Unfreeze")
    go(bo, "Scoreboard")
    for page in (cy, bo):
        expect_board(page, r"1 Bo 1 2\d min \d 2 tries", "2 Ann 0 0 min ✗", "2 Cy<img.* 0 0 min ✗")
    with organiser.expect_download() as download:
        organiser.get_by_role("link", name="The HTML report").click()
    download.value.save_as(report := tmp_path / "report.html")
    assert MARKUP not in report.read_text()
    assert [row["rank"] for row in server.results.values()] == ["1", "2", "2"]


def test_a_problems_page_copies_tries_and_loses_nothing(server, project, sign_in, tmp_path):
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password, permissions=["clipboard-read"], color_scheme="dark")
    go(page, "Two Numbers")
    press(page, "Copy: Sample input 1")
    assert page.evaluate("navigator.clipboard.readText()") == "2 2\n"
    page.get_by_label("Or paste the source").fill(SUM)
    press(page, "Try: Sample input 1")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#trial .output pre")).to_have_text("4")

    expect(page.locator("html")).to_have_class("dark")
    press(page, "Light or dark")
    page.reload()
    expect(page.locator("html")).not_to_have_class("dark")
    expect(page.get_by_label("Or paste the source")).to_have_value(SUM)

    (file := tmp_path / "sum.py").write_text("the old text")
    page.get_by_label("A file").set_input_files(file)
    # Chromium notes the file's date a moment after it is chosen, and reading it waits for that.
    assert page.get_by_label("A file").evaluate("input => input.files[0].text()") == "the old text"
    file.write_text(SUM)
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("has changed since you chose it")

    port = server.port
    server.stop()
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(page.locator("#offline")).to_be_visible()
    project.write({"problems/sum/statement.md": "Add them up.\n"})
    server.start("--port", str(port))
    press(page, "Submit")
    expect(page.locator("#attempts .chip")).to_have_text(["AC 100"])
    expect(page.locator("#edited")).to_contain_text("The statement has changed")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_keeps_up_while_its_reader_types_and_a_double_click_sends_once(
    server, sign_in, tmp_path
):
    (ann,) = server.start().add_people("Ann")
    ann.do("/messages/ask", text="The first?")
    organiser, page = sign_in("organiser", server.organiser.password), sign_in("ann", ann.password)
    go(organiser, "Messages")
    organiser.get_by_label("Answer", exact=True).fill("Half of")
    ann.do("/messages/ask", text="The second?")
    expect(organiser.locator(".thread")).to_have_count(2)
    organiser.keyboard.type(" an answer")
    organiser.keyboard.press("Tab")
    organiser.keyboard.press("Enter")
    expect(organiser.locator(".thread", has_text="The first?")).to_contain_text("Half of an answer")
    go(page, "Messages")
    server.organiser.do("/organiser/tell", text="News")
    expect(page.locator("#threads .alert")).to_have_text(["new", "new"])

    go(page, "Problems")
    go(page, "Two Numbers")
    page.get_by_label("Or paste the source").fill(PRODUCT)
    (file := tmp_path / "sum.py").write_text(SUM)
    page.get_by_label("A file").set_input_files(file)
    page.get_by_role("button", name="Submit").hover()
    for click_count in (1, 2):
        page.mouse.down(click_count=click_count)
        page.mouse.up(click_count=click_count)
        expect(page.locator("#attempts .chip")).to_have_text(["AC 100"])
    page.get_by_label("A file").set_input_files(file)
    press(page, "Submit")
    expect(page.locator("#notices")).to_contain_text("already, as submission 1")
    assert len(ann.call("submissions").json) == 1


def test_it_works_without_scripts(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password, java_script_enabled=False)
    page.get_by_role("link", name="Two Numbers").click()
    page.get_by_label("Or paste the source").fill(SUM)
    press(page, "Submit")
    expect(page.get_by_role("heading", name="Submission 1")).to_be_visible()
    assert ann.await_judgement(1)["judgement_type_id"] == "AC"
