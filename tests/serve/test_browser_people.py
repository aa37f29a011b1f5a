"""Making accounts, registering, and the best of each group, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsing import go, press, submit
from support.serving import Client

pytestmark = pytest.mark.slow

GROUPS = """
groups:
  small: {points: 30, tests: [data/1.in]}
  large: {points: 70, tests: [data/2.in]}
"""


@pytest.fixture
def organiser(server, sign_in):
    return sign_in("organiser", server.start().organiser.password, 390)


def send_list(page, names="", file=None):
    go(page, "People")
    page.get_by_label("Names, one on each line").fill(names)
    if file:
        upload = {"name": "people.csv", "mimeType": "text/csv", "buffer": file}
        page.get_by_label("Or a CSV file").set_input_files(upload)
    press(page, "Make the accounts")


def expect_rows(page, table, *rows):
    expect(page.locator(f"{table} tbody tr")).to_have_text(list(rows), use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def read_slips(page):
    expect(page.locator(".slips .card").first).to_be_visible()
    codes = page.locator(".slips code").all_inner_texts()
    return dict(zip(codes[::2], codes[1::2], strict=True))


def test_a_second_list_shows_who_has_an_account_and_takes_a_namesake(server, organiser):
    ann, _ = server.add_people("Ann Lee", "Bo Kim")
    change = f"/organiser/people/{ann.id}/change"
    server.organiser.do(change, action="rename", name="Ann Smith")
    server.organiser.do(change, action="disable")
    send_list(organiser, "Name\nAnn Lee\nBo Kim\nЮлия\nStudent")
    expect_rows(organiser, "#headings", "Name This is a person", "Student This is a person")
    expect_rows(organiser, "#newcomers", "Юлия yuliya")
    expect_rows(
        organiser,
        "#matches",
        "Ann Lee ann.lee, shown as Ann Smith, disabled Another person",
        "Bo Kim bo.kim Another person",
    )
    assert list(server.results) == ["Bo Kim"]
    organiser.get_by_label("Another person").last.check()
    organiser.get_by_label("This is a person").last.check()
    fields = {"token": organiser.input_value("[name=token]"), "namesake": 1}
    press(organiser, "Make the accounts")
    assert list(read_slips(organiser)) == ["bo.kim2", "yuliya", "student"]
    assert server.organiser.post("/organiser/people/confirm", **fields).status == 409
    assert list(server.results) == ["Bo Kim", "Bo Kim (2)", "Student", "Юлия"]


def test_a_guessed_encoding_is_shown_before_accounts_are_made(server, organiser):
    names = ["Юлия Тестова", "Пётр Примеров", "Мария Образцова", "Сергей Пробный"]
    send_list(organiser, file="\n".join(["name", *names]).encode("cp1251"))
    expect(organiser.locator(".hint")).to_contain_text("was read as windows-1251")
    expect(organiser.locator("#newcomers tbody th")).to_have_text(names)
    assert server.results == {}
    press(organiser, "Make the accounts")
    assert next(iter(read_slips(organiser))) == "yuliya.testova"
    assert set(server.results) == set(names)


def test_new_passwords_outlast_a_reload_and_are_not_on_the_disk(server, organiser):
    send_list(organiser, "Ann\nBo")
    made, first_page = read_slips(organiser), organiser.url
    organiser.reload()
    assert read_slips(organiser) == made
    go(organiser, "People")
    go(organiser, "Ann")
    press(organiser, "Reset the password")
    reset = read_slips(organiser)
    organiser.reload()
    assert read_slips(organiser) == reset
    Client(server, "ann", reset["ann"]).sign_in()
    go(organiser, "People")
    go(organiser, "The latest passwords")
    assert read_slips(organiser) == reset
    organiser.goto(first_page)
    assert read_slips(organiser) == {"bo": made["bo"]}
    expect(organiser.locator(".hint")).to_contain_text("1 password that no longer works")
    stored = b"".join(path.read_bytes() for path in Path("data").iterdir() if path.is_file())
    assert not any(password.encode() in stored for password in (*made.values(), reset["ann"]))
    port = server.port
    server.stop()
    server.start("--port", str(port))
    organiser.reload()
    expect(organiser.get_by_role("heading", name="No new passwords")).to_be_visible()


def test_a_taken_name_cannot_be_registered(server, browser):
    server.write_spec("registration: open\n")
    server.start().add_people("José García")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/register")
        page.get_by_label("Username").fill("other")
        for name in ("jose  GARCIA", "Organiser", "J\u043esé García", "José B. García"):
            page.get_by_label("as the scoreboard").fill(name)
            page.get_by_label("Password").fill("long enough")
            with page.expect_navigation():
                press(page, "Make the account")
            expect(page.get_by_text("That name is taken")).to_have_count(int("B." not in name))
    assert list(server.results) == ["José B. García", "José García"]


def test_the_best_of_each_group_is_on_the_problems_page_and_in_the_report(
    server, project, sign_in, tmp_path
):
    project.problem(GROUPS, files={"statement.md": "Add them.\n"}, id="parts")
    server.write_spec("scoring: subtasks\n", "parts")
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password, 390)
    page.goto(f"{server.url}/problems/parts")
    submit(page, "print(4)", ["WA 30"])
    expect_rows(page, "#best-parts", "small 30 of 30 1", "large 0 of 70")
    submit(page, "print(3)", ["WA 70", "WA 30"])
    expect_rows(page, "#best-parts", "small 30 of 30 1", "large 70 of 70 2")

    (report := tmp_path / "r.html").write_bytes(server.organiser.get("/organiser/report.html").body)
    with page.context.browser.new_context() as context:
        reader = context.new_page()
        reader.goto(report.as_uri())
        reader.click("tbody .chip")
        expect(reader.locator(".groups li")).to_have_text(
            [
                "small: AC, 30 of 30 points, from submission 1",
                "large: AC, 70 of 70 points, from submission 2",
            ]
        )
        reader.get_by_text("Source: submission 2").click()
        expect(reader.locator(".source pre:last-child")).to_have_text(["print(4)", "print(3)"])

    server.organiser.do("/organiser/submissions/1/ignore", action="ignore")
    expect_rows(page, "#best-parts", "small 0 of 30", "large 70 of 70 2")
