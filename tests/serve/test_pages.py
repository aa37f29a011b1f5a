"""The pages for someone who has scrolled, has two tabs, or has a bad line. In Chromium."""

import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from support import needs
from support.browsing import enter, go, press, submit
from support.project import PRODUCT, SUM
from support.serving import Server, encode_form
from support.waiting import eventually

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}
SOURCE = "Or paste the source"
IS_ON_TOP = """element => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def expect_seen(locator):
    """It is wholly in the window, and nothing covers it."""
    expect(locator).to_be_in_viewport(ratio=0.95)
    assert locator.evaluate(IS_ON_TOP)


def choose_file(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("A file").set_input_files(file)


def open_problem(sign_in, person, **options):
    page = sign_in(person.username, person.password, **options)
    go(page, "Two Numbers")
    return page


def make_accounts(server, names):
    assert server.organiser.post("/organiser/people/add", names="\n".join(names)).status < 400


def test_a_scrolled_board_keeps_its_headings_and_tells_names(server, project, sign_in):
    ids = [f"p{number}" for number in range(25)]
    for id in ids:
        project.problem(f"name: Riddle {id}\n", id=id)
    server.write_spec(problems=", ".join(["sum", *ids]))
    ann, bo = server.start().add_people("Ann", "Bo")
    make_accounts(server, [f"Made Up {number}" for number in range(110)])
    for solver, device in ((ann, {}), (bo, PHONE)):
        page = sign_in(solver.username, solver.password, **device)
        check_scrolled_board(page, solver, is_phone=device is PHONE)
        page.close()


def check_scrolled_board(page, solver, is_phone):
    go(page, "Scoreboard")
    row, last = page.locator(".board tbody tr").nth(80), page.locator("#column-Z")
    row.locator("td").last.evaluate("cell => cell.scrollIntoView({ block: 'center' })")
    place = page.locator("#standings").evaluate("it => [it.scrollLeft, it.scrollTop]")
    assert all(place)
    assert solver.solve(SUM, "p24") == "AC"
    expect(last).to_contain_text(f"{1 + is_phone} ✓")
    assert page.locator("#standings").evaluate("it => it.scrollLeft") >= place[0]
    page.locator("#standings").evaluate("it => it.scrollBy(100, 0)")  # the solve widens its column
    for kept in (last, *(row.locator(column) for column in (".rank", ".name", ".total"))):
        expect_seen(kept)

    if is_phone:
        last.tap()
    else:
        last.focus()
    expect_seen(last.get_by_text("Riddle p24"))
    page.keyboard.press("Shift+Tab")
    expect_seen(page.get_by_text("Riddle p23"))


def test_a_name_is_found_without_accents_and_in_any_order(server, sign_in):
    make_accounts(server.start(), ["José García", "Josef Garten", "Łucja O'Brien-Søby"])
    page = sign_in("organiser", server.organiser.password)
    for tab in ("Scoreboard", "People"):
        go(page, tab)
        for query, names in {
            "garcia": ["José García"],
            "García José": ["José García"],
            "GARCÍA, jose": ["José García"],
            "soby obrien lucja": ["Łucja O'Brien-Søby"],
            "garcia lucja": [],
        }.items():
            page.get_by_label("Find a name").fill(query)
            with page.expect_navigation():
                page.keyboard.press("Enter")
            expect(page.locator("tbody th")).to_have_text(names)


def test_a_phone_at_the_form_shows_an_answer_the_end_and_a_lost_server(server, project, sign_in):
    project.write({"problems/sum/statement.md": "Add them.\n\n" * 60})
    server.write_spec("duration: 1h\n")
    (ann,) = server.start().add_people("Ann")
    server.set_clock("start")
    page = open_problem(sign_in, ann, **PHONE)
    page.get_by_label(SOURCE).fill(SUM)
    assert page.evaluate("scrollY") > 1000
    server.organiser.do("/organiser/tell", text="Mind the sign. " * 50)
    expect_seen(page.locator("#news .banner"))
    server.set_clock("end")
    expect(page.locator("#clock")).to_contain_text("Ended")
    expect_seen(page.locator("#clock"))
    server.stop()
    expect_seen(page.locator("#offline"))
    expect_seen(page.get_by_label(SOURCE))


def test_an_answer_is_unread_until_it_has_been_on_the_screen(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    for text in ("The first?", "Long.\n" * 100):
        ann.do("/messages/ask", text=text)
    page = sign_in("ann", ann.password, **PHONE)
    go(page, "Messages")
    page.evaluate("scrollTo(0, 1500)")
    server.organiser.do("/organiser/tell", text="Yes.", question=1, to="asker")
    expect_seen(page.locator("#news .banner"))
    expect(page.locator(".reply .text")).not_to_be_in_viewport()
    page.evaluate("refresh()")
    assert "Messages 1" in ann.get("/").words
    page.locator("#news .banner").tap()
    expect(page.locator("#news .banner")).to_have_count(0)
    expect_seen(page.locator(".reply .text"))
    assert "Messages 1" not in ann.get("/").words
    expect(page.locator("body")).to_have_attribute("data-poll", "/messages?page=1&since=0")


def test_without_scripts_a_link_marks_messages_as_read(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    server.organiser.do("/organiser/tell", text="News")
    page = sign_in("ann", ann.password, java_script_enabled=False)
    page.goto(f"{server.url}/messages")
    page.get_by_role("link", name="Mark all as read").click()
    expect(page.locator("#news .banner")).to_have_count(0)


def test_a_form_is_sent_after_signing_in_in_another_tab_but_only_as_its_writer(server, sign_in):
    ann, bo = server.start().add_people("Ann", "Bo")
    page = open_problem(sign_in, ann)
    page.get_by_label(SOURCE).fill(SUM)
    other = page.context.new_page()

    def sign_in_afresh(person):
        page.context.clear_cookies()
        press(page, "Submit")
        expect(page.get_by_role("alert")).to_contain_text("signed out")
        other.goto(server.url)
        enter(other, person.username, person.password)

    sign_in_afresh(bo)
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("opened by another account")
    sign_in_afresh(ann)
    press(page, "Submit")
    expect(page.locator("#attempts .chip")).to_have_text(["AC 100"])
    assert bo.call("submissions").json == []


def test_a_question_and_an_answer_outlast_a_reload_until_they_are_sent(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password)
    go(page, "Messages")
    page.get_by_label("Ask the organiser").fill("May a be 5?")
    page.get_by_label("About").select_option("sum")
    page.context.clear_cookies()
    page.reload()
    enter(page, "ann", ann.password)
    expect(page.get_by_label("About")).to_have_value("sum")
    press(page, "Ask")
    expect(page.locator(".thread")).to_contain_text("May a be 5?")
    page.reload()
    expect(page.get_by_label("Ask the organiser")).to_have_value("")

    organiser = sign_in("organiser", server.organiser.password)
    go(organiser, "Messages")
    organiser.get_by_label("Answer", exact=True).fill("Half of")
    organiser.reload()
    expect(organiser.get_by_label("Answer", exact=True)).to_have_value("Half of")
    expect(organiser.get_by_label("Announce something")).to_have_value("")


def test_two_contests_with_one_id_on_one_host_keep_apart(server, project, sign_in):
    (ann,) = server.start().add_people("Ann")
    page, twin = open_problem(sign_in, ann), Server(project)
    twin.data_flags = ["--data", "twin"]
    twin.start()
    try:
        (namesake,) = twin.add_people("Ann")
        other = page.context.new_page()
        other.goto(twin.url)
        enter(other, "ann", namesake.password)
        go(other, "Two Numbers")
        submit(page, SUM, ["AC 100"])
        submit(other, PRODUCT, ["WA 0"])
        ann.submit(SUM), namesake.submit(SUM)  # each leaves a notice in a cookie
        assert len(ann.cookies | namesake.cookies) == 6
    finally:
        twin.stop()
    server.stop()
    twin.start("--port", str(server.port))
    try:
        page.reload()
        expect(page.locator("#attempts .chip")).to_have_count(2)
        expect(page.get_by_label(SOURCE)).to_have_value("")
    finally:
        twin.stop()


def test_text_is_not_sent_again_nor_after_a_file_has_taken_its_place(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    page = open_problem(sign_in, ann)
    submit(page, PRODUCT, ["WA 0"])
    page.reload()
    press(page, "Submit")
    expect(page.locator("#notices")).to_contain_text("already, as submission 1")
    page.get_by_label(SOURCE).fill("print('never sent')")
    choose_file(page, "sum.py", SUM)
    press(page, "Submit")
    expect(page.locator("#attempts .chip")).to_have_text(["AC 100", "WA 0"])
    for _ in range(2):
        press(page, "Submit")
        expect(page.get_by_role("alert")).to_contain_text("sent a file already")
        page.reload()
    expect(page.get_by_label(SOURCE)).to_have_value("print('never sent')")
    submit(page, "print(", ["CE 0", "AC 100", "WA 0"])


def test_what_a_tab_sent_in_a_rehearsal_can_be_sent_in_the_contest(server):
    (ann,) = server.start().add_people("Ann")
    assert ann.submit(SUM, nonce="tab") == 1
    server.stop()
    time.sleep(1)  # the start is in whole seconds, and must come after that submission
    server.write_spec(f"start: {datetime.now(UTC).isoformat(' ', 'seconds')}\nduration: 1h\n")
    server.start().organiser.do("/organiser/edits")
    assert [ann.submit(SUM, nonce="tab"), ann.submit(SUM, nonce="tab")] == [2, 2]


def test_a_draft_keeps_its_language_and_input(server, sign_in):
    needs.language("cpp")
    server.write_spec("languages: [python, cpp]\n")
    (ann,) = server.start().add_people("Ann")
    page = open_problem(sign_in, ann)
    page.get_by_label("Language").select_option("python")
    submit(page, SUM, ["AC 100"])
    page.get_by_label("Language").select_option("cpp")
    page.get_by_label(SOURCE).fill("int main() {}")
    press(page, "Try: Sample input 1")
    go(page, "Problems")
    go(page, "Two Numbers")
    expect(page.get_by_label("Language")).to_have_value("cpp")
    expect(page.get_by_label(SOURCE)).to_have_value("int main() {}")
    expect(page.get_by_role("textbox", name="Input")).to_have_value("2 2\n")


def test_a_file_that_is_named_as_another_languages_is_refused(server, sign_in):
    needs.language("pypy")
    server.write_spec("languages: [python, pypy]\n")
    (ann,) = server.start().add_people("Ann")
    page = open_problem(sign_in, ann)
    page.get_by_label("Language").select_option("python")
    choose_file(page, "sol.js", "console.log(4)")
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("sol.js is JavaScript")
    assert ann.call_submit({"sol.js": SUM, "notes.txt": "None."}).status == 400
    for name, language, status in [
        ("sol.js", "python", 400),
        ("sol.txt", "python", 201),
        ("sol", "python", 201),
        ("sol.py", "pypy", 201),
    ]:
        form = encode_form({"problem": "sum", "language": language}, [("code", name, SUM.encode())])
        assert ann.call("submissions", *form).status == status, name


def test_a_request_that_hangs_is_told_and_sending_again_counts_once(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password)
    page.clock.install()

    def send_twice(address, button):
        """The server gets the first, and its reply is lost."""
        replies = []
        page.route(address, lambda route: replies.append(route.fetch()), times=1)
        press(page, button)
        eventually(lambda: page.evaluate("true") and replies)
        page.clock.fast_forward(16_000)
        expect(page.get_by_role("alert")).to_contain_text("has not answered yet")
        press(page, button)
        expect(page.get_by_role("alert")).to_have_count(0)

    go(page, "Two Numbers")
    page.get_by_label(SOURCE).fill(SUM)
    send_twice("**/submit", "Submit")
    expect(page.locator("#attempts .chip")).to_have_text(["AC 100"])
    go(page, "Messages")
    page.get_by_label("Ask the organiser").fill("May a\nbe 5?")
    send_twice("**/ask", "Ask")
    expect(page.get_by_label("Ask the organiser")).to_have_value("")
    assert len(ann.call("submissions").json) == len(ann.call("clarifications").json) == 1


def test_a_question_that_is_too_long_is_refused_and_not_cut(server, sign_in):
    (ann,) = server.start().add_people("Ann")
    page = sign_in("ann", ann.password)
    go(page, "Messages")
    page.get_by_label("Ask the organiser").focus()
    page.keyboard.insert_text("Why? " * 1000)
    press(page, "Ask")
    expect(page.get_by_role("alert")).to_contain_text("limit of 4,000 characters")
    expect(page.get_by_label("Ask the organiser")).to_have_value("Why? " * 1000)
    assert ann.call("clarifications").json == []
