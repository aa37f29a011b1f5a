"""The HTML report, in a real browser."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from judge.model import Batch, Limits, Rules
from support import needs
from support.classes import CY, ECHO, ED, PLAIN_UPLOADS, Upload, add_problems, write_class
from support.project import PRODUCT, SUM
from support.scoreboards import C, Class, make_crowd, make_problem

PHONE = {"width": 390, "height": 800}
DESKTOP = {"width": 1280, "height": 800}
NAME = "<img src=x onerror=alert(1)>"
OUTPUT = "</script><script>alert(2)</script>"
VISUALIZER = """
    from checkers import Picture, visualizer
    @visualizer
    def draw(inp, out, ans):
        picture = Picture(100, 50, f"It printed {out.word()}")
        picture.text(50, 25, picture.caption)
        return picture
"""


@pytest.fixture(scope="module")
def tab():
    """All the tests share it, since a new one starts a process. It comes with a list of noise."""
    chromium = needs.command("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page, noise = browser.new_page(offline=True), []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: noise.append(str(what)))
        page.on("request", lambda it: it.url.startswith(("file:", "data:")) or noise.append(it.url))
        yield page, noise


@pytest.fixture
def page(tab):
    """It must make no request, and neither log nor alert anything."""
    page, noise = tab
    noise.clear()
    page.set_viewport_size(DESKTOP)
    page.emulate_media(media="screen", color_scheme="light")
    yield page
    assert noise == []


@pytest.fixture
def show(page, tmp_path):
    return lambda made: page.goto(made.write_page(tmp_path / "report.html").as_uri())


def list_names(page):
    return page.locator("tbody th:visible").all_inner_texts()


def is_on_top(locator):
    """Tells whether its middle is in the window, with nothing over it."""
    return locator.evaluate("""node => {
        const box = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def wait_for_frames(page):
    page.evaluate(
        "async () => { for (let n = 0; n < 10; n++) await new Promise(requestAnimationFrame); }"
    )


def test_a_click_opens_a_failure_and_markup_stays_text(project, page):
    files = {"visualizer.py": VISUALIZER, "gen.py": "print(2, 2)"}
    project.problem("tests: [gen.py]\nsolutions: {sum.py: main}", files=files)
    project.write({f"class/{NAME}/sum.py": f"print({OUTPUT!r})", "class/ann/sum.py": SUM})
    assert project.judge("grade", "class", "--html", "report.html").code == 0
    page.goto(Path("report.html").resolve().as_uri())
    assert page.locator("tbody th").all_inner_texts() == ["ann", NAME]
    page.click("[data-test]")
    dialog = page.locator("dialog")
    assert dialog.locator("h2").inner_text() == f"WA {NAME}"
    page.get_by_role("button", name="Show more").click()
    texts = dialog.locator("pre").all_inner_texts()
    assert texts == ["2 2", OUTPUT, "4", "1", f"print({OUTPUT!r})"]
    assert dialog.locator("figcaption").inner_text() == f"It printed {OUTPUT}"
    assert dialog.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_it_works_by_keyboard_and_in_the_dark(project, page):
    project.problem(solutions={"sum.py": SUM, "broken.py": "def"}, files={"visualizer.py": "?"})
    project.judge("run", "--html", "report.html")
    page.emulate_media(color_scheme="dark")
    page.goto(Path("report.html").resolve().as_uri())
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("bro")
    assert page.locator(".row:visible").count() == 1
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "SyntaxError" in page.locator("dialog").inner_text()
    assert page.evaluate("document.activeElement.textContent") == "Close"
    page.keyboard.press("Escape")
    assert not page.locator("dialog").is_visible()


def test_the_page_shows_the_marks_and_who_needs_a_look(project, page):
    add_problems(project)
    long = "".join(f"step{number} = {number} * 2 + 1\n" for number in range(20)) + ECHO
    write_class(
        project,
        "Canvas",
        [*PLAIN_UPLOADS, Upload(ED, "echo.py", long), Upload(CY, "echo.py", long)],
    )
    rules = "weights: {sum: 6, echo: 4}\nlate: {penalty: 50%}\noverrides: {'102': {sum: 5, note: <b>lab}}"
    project.write({"rules.yaml": rules})
    project.judge("grade", "class", "--rules", "rules.yaml", "--html", "report.html")
    page.goto(Path("report.html").resolve().as_uri())
    assert page.locator("h2").first.inner_text().startswith("Needs a look")
    assert "essay.pdf" in page.inner_text("#look")
    rows = [" ".join(row.split()) for row in page.locator("tbody tr").all_inner_texts()]
    assert rows == [
        "1 exampleann 10 AC 4 AC 6",
        "2 sumbo 9 AC 4 WA 5*",
        "3 müstermanncy 7 AC 4 AC 3*",
        "4 nobodyed 4 AC 4 –",
        "5 osampledi needs a look ? ? ?",
    ]
    text = page.inner_text("main")
    assert "<b>lab" in text and "Read as a download from Canvas" in text
    page.locator(".notes .chip", has_text="nobodyed").click()
    assert "step19" in page.text_content("dialog")


def test_a_broken_visualizer_costs_only_its_pictures(project):
    project.problem(solutions={"wrong.py": "print(0)"}, files={"visualizer.py": "1 / 0"})
    ran = project.judge("run", "--html", "-")
    assert (ran.code, "ZeroDivisionError" in ran.err) == (0, True)
    assert ran.out.strip().startswith("<!doctype html>")


def test_a_heading_sorts_and_what_is_unknown_stays_last(page, show):
    made, first, second = Class(), make_problem("first"), make_problem("second")
    made.add("Zebra", first)
    made.add("Élan", first, "PA", score=9)
    made.add("Fox", first, "PA", score=10.5)
    made.add("Fox", second)
    made.add("Ant", first, "JE")
    show(made)
    orders = [
        ("Contestant", "Ant Élan Fox Zebra"),
        ("Contestant", "Zebra Fox Élan Ant"),
        ("first", "Zebra Fox Élan Ant"),
        ("first", "Élan Fox Zebra Ant"),
        ("Total", "Fox Zebra Élan Ant"),
    ]
    for heading, names in orders:
        page.locator("thead th", has_text=heading).click()
        assert list_names(page) == names.split()
    page.get_by_role("button", name="Total").press("Enter")
    assert list_names(page) == ["Élan", "Zebra", "Fox", "Ant"]
    assert page.locator("[aria-sort=ascending]").all_inner_texts() == ["Total"]


def test_names_are_whole_and_beside_their_totals(page, show):
    made = Class()
    for number in range(10):
        made.add("Thumbelina Threebears of the Marsh", make_problem(f"problem{number}"))
    show(made)
    name, total, chips = (page.locator(one) for one in ("tbody .who", "tbody .total", ".chip"))
    label = page.locator(".label > span").first
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        chips.first.focus()
        assert name.bounding_box()["height"] < 100
        assert is_on_top(name) and is_on_top(total)
        chips.last.focus()
        assert is_on_top(name) and is_on_top(total) and is_on_top(chips.last)
        label.scroll_into_view_if_needed()
        assert label.evaluate("label => label.scrollWidth <= label.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_the_failures_chart_says_what_it_counts(page, show):
    made, stopping, whole = Class(), make_problem("stopping", 80), make_problem("whole", 2)
    for name, verdicts in {
        "Ant": "WA",
        "Bee": "WA",
        "Cat": "AC WA",
        "Dog": "AC RE",
        "Elk": "",
    }.items():
        made.add(name, stopping, verdicts)
        made.add(name, whole, "WA WA")
    show(made)
    text = page.inner_text("#problem-1")
    assert "Counts only the tests that ran: 4 stopped early" in text
    assert "test 1 by 2 of 5" in text and "test 2 by 2 of 3" in text
    assert page.locator("#problem-1 .bars span").all_text_contents() == ["", ""]
    numbers = page.locator("#problem-1 .axis span")
    assert numbers.all_text_contents() == ["1", *map(str, range(10, 81, 10))]
    one, bar = numbers.first.bounding_box(), page.locator(".bars span").first.bounding_box()
    assert bar["x"] < one["x"] + one["width"] / 2 < bar["x"] + bar["width"]
    assert "How many failed each test" in page.text_content("#problem-2")
    assert page.locator("#problem-2 .bars span").all_text_contents() == ["5", "5"]


def test_times_are_named_shares_of_the_limit_of_their_language_and_test(page, show):
    problem = make_problem(limits=Limits(600), language_times_ms={"python": 3000})
    halved = replace(problem.tests[1], rules=Rules(Batch(), (), Limits(300)))
    problem = replace(problem, tests=(problem.tests[0], halved, problem.tests[2]))
    made = Class()
    made.add("Snake", problem, ms=500)
    made.add("Hare", problem, ms=270, language=C)
    made.add("Dormouse", problem, "TLE", ms=5)
    show(made)
    assert page.locator(".nearest button").all_inner_texts() == ["Hare 90%", "Snake 33%"]
    times = page.locator(".row .time").all_text_contents()
    assert times == ["0.50 of 1.5 s 33%", "0.27 of 0.3 s 90%", "0.01 of 3 s over"]
    assert "Hare: 0.27 of 0.3 s on test 2" in page.locator(".plot title").all_text_contents()


def test_a_wrong_token_far_along_a_line_is_shown_and_can_be_widened(project, page):
    numbers = " ".join(map(str, range(1000)))
    project.problem(files={"data/1.ans": numbers}, solutions={})
    project.write({"class/Ant/sum.py": f"print({numbers.replace(' 700 ', ' oops ')!r})"})
    project.judge("grade", "class", "--html", "report.html")
    page.set_viewport_size(PHONE)
    page.goto(Path("report.html").resolve().as_uri())
    page.click(".chip")
    dialog = page.locator("dialog")
    assert "699 oops 701" in dialog.inner_text() and "699 700 701" in dialog.inner_text()
    assert dialog.locator("mark").all_inner_texts() == ["oops", "700"]
    assert all(map(is_on_top, dialog.locator("mark").all()))
    assert " 650 " not in dialog.locator(".excerpts").inner_text()
    page.get_by_role("button", name="Show more").press("Enter")
    assert " 650 " in dialog.locator(".excerpts").inner_text()


def test_a_judge_error_comes_before_a_wrong_answer(page, show):
    made = Class()
    made.add("Ant", make_problem(), "WA JE AC")
    show(made)
    page.click(".chip")
    assert page.inner_text("dialog h2") == "JE Ant"
    assert page.locator("summary").first.inner_text() == "JE on test 2: sum-2"
    assert page.locator(".message:visible").all_inner_texts() == ["the message of JE"]
    page.keyboard.press("Escape")
    page.click("i.WA")
    expect(page.locator(".message:visible")).to_have_text(["the message of WA"])


@pytest.fixture
def dialog(page, show):
    """It is open, over a page that can scroll."""
    show(make_crowd(15, 1))
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")
    page.locator(".chip").first.click()
    return page.locator("dialog")


def test_back_closes_the_dialog_and_closing_it_even_twice_goes_back_once(page, dialog):
    report = page.url
    page.go_back()
    assert page.url == report
    expect(dialog).to_be_hidden()
    page.go_forward()
    expect(dialog).to_be_visible()
    page.keyboard.press("Escape")
    while page.evaluate("history.state"):
        wait_for_frames(page)
    expect(page.locator(".chip").first).to_be_focused()

    page.keyboard.press("Enter")
    expect(dialog).to_be_visible()
    dialog.evaluate("dialog => { dialog.close(); dialog.showModal(); dialog.close(); }")
    while page.evaluate("history.state"):
        wait_for_frames(page)
    wait_for_frames(page)
    assert page.url == report
    page.go_back()
    assert page.url != report


def test_the_dialog_keeps_the_page_still_and_outlasts_a_selection_dragged_out(page, dialog):
    dialog.evaluate("dialog => dialog.scrollTop = dialog.scrollHeight")
    for x in (640, 5):
        page.mouse.move(x, 400)
        page.mouse.wheel(0, 500)
        wait_for_frames(page)
    assert page.evaluate("scrollY") == 0

    dialog.locator("h2").hover()
    page.mouse.down()
    page.mouse.move(5, 400)
    page.mouse.up()
    assert dialog.is_visible()
    page.mouse.click(5, 400)
    expect(dialog).to_be_hidden()


def test_a_missed_expectation_stands_out_and_is_summed_up(project, page):
    solutions = {"sum.py": SUM, "lucky.py": f"{SUM}#", "product.py": PRODUCT}
    project.problem("solutions: {sum.py: main, lucky.py: WA, product.py: WA}", solutions)
    assert project.judge("run", "--html", "report.html").code == 1
    page.goto(Path("report.html").resolve().as_uri())
    assert page.locator("h2").first.inner_text() == "1 not as expected, 2 as expected"
    assert "lucky.py" in page.inner_text(".expectations li")
    lucky = page.locator(".summary .chip", has_text="lucky.py")
    expect(lucky).to_have_css("background-color", "rgb(196, 38, 54)")
    assert page.locator(".row", has_text="not as expected").get_attribute("data-name") == "lucky.py"
    lucky.click()
    assert "Not as expected: " in page.inner_text("dialog")


def test_a_picture_of_an_unchecked_output_tells_the_true_cause(project, page):
    visualizer = VISUALIZER.replace("out.word()", "'nothing' if out.at_end() else out.word()")
    write = "open('sum.out', 'w').write('5')\n"
    solutions = {
        "wrong.py": write,
        "crash.py": f"{write}1 / 0",
        "slow.py": "while True: pass",
        "greedy.py": "bytearray(b'x') * 10**8",
        "printer.py": "print(4)",
    }
    spec = "io: {output: sum.out}\nlimits: {time: 300ms, memory: 48MiB}"
    project.problem(spec, solutions, {"visualizer.py": visualizer})
    project.judge("run", "--html", "report.html")
    page.goto(Path("report.html").resolve().as_uri())
    causes = {
        "crash.py": "run-time error",
        "slow.py": "over the time limit",
        "greedy.py": "over the memory limit",
        "printer.py": "wants it in the file sum.out",
        "wrong.py": "It printed 5",
    }
    for name, cause in causes.items():
        page.locator(".chip", has_text=name).click()
        expect(page.locator("figcaption")).to_contain_text(cause)
        is_blank = "printed%20nothing" in page.get_attribute("figure img", "src")
        assert is_blank == (name != "wrong.py")
        page.keyboard.press("Escape")


def test_the_search_minds_neither_accents_nor_order_and_tells_of_no_match(page, show):
    made = Class()
    for name in ("Zoë Exämple", "Łucja Søt", "Robin O'Hood", "桃太郎"):
        made.add(name, make_problem())
    show(made)
    searches = {
        "zoe example": "Zoë Exämple",
        "EXÄMPLE, Zo": "Zoë Exämple",
        "sot lucja": "Łucja Søt",
        "ohood robin": "Robin O'Hood",
        "太郎": "桃太郎",
    }
    for words, name in searches.items():
        page.fill("#filter", words)
        assert list_names(page) == [name]
        assert "No match" not in page.inner_text("main")
    page.fill("#filter", "<nobody>")
    assert page.get_by_role("status").inner_text() == "No match for “<nobody>”."


def test_the_headings_and_the_search_stay_in_view(page, show):
    show(make_crowd(70, 2))
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.locator("tbody th").nth(50).evaluate("name => name.scrollIntoView({block: 'end'})")
        assert is_on_top(page.locator("thead .total")) and is_on_top(page.locator("#filter"))
        page.locator(".row").nth(50).scroll_into_view_if_needed()
        wait_for_frames(page)
        assert is_on_top(page.locator(".headings").first) and is_on_top(page.locator("#filter"))
        page.fill("#filter", "69")
        wait_for_frames(page)
        assert is_on_top(page.locator("#problem-1 .row:visible"))
        page.fill("#filter", "")


def test_paper_is_light_and_keeps_the_strips(page, show):
    page.emulate_media(color_scheme="dark")
    show(make_crowd(3, 10))
    page.set_viewport_size({"width": 718, "height": 1000})  # A4, within its margins
    page.emulate_media(media="print")
    expect(page.locator("tbody th").first).to_have_css("color", "rgb(23, 27, 38)")
    expect(page.locator(".cells i").first).to_have_css("print-color-adjust", "exact")
    assert is_on_top(page.locator(".chip").last)


@pytest.mark.slow
def test_it_says_that_pictures_stop(project, page):
    project.problem(files={"visualizer.py": VISUALIZER})
    project.write({f"class/p{number}/sum.py": f"print({number})" for number in range(100, 260)})
    project.judge("grade", "class", "--html", "report.html")
    page.goto(Path("report.html").resolve().as_uri())
    expect(page.locator("header")).to_contain_text("Pictures stop at 150")
    page.locator("tbody .chip").first.click()
    expect(page.locator("figcaption")).to_have_text("It printed 100")
    page.keyboard.press("Escape")
    page.locator("tbody .chip").last.click()
    expect(page.locator("figcaption")).to_contain_text("and at 150 in all")
    expect(page.locator("dialog img")).to_have_count(0)


def test_a_combined_mark_shows_each_groups_own_file_and_source(project, page):
    groups = """
        groups:
          small: {points: 30, tests: [data/1.in]}
          large: {points: 50, tests: [data/2.in]}
          huge: {points: 20, tests: [data/3.in]}
    """
    project.problem(groups, files={"data/3.in": "5 5\n", "data/3.ans": "10\n"})
    project.write({"class/Ann/v1/sum.py": "print(4)", "class/Ann/v2/sum.py": "print(3)"})
    project.judge("grade", "class", "--count", "subtasks", "--html", "report.html")
    page.goto(Path("report.html").resolve().as_uri())
    page.click("tbody .chip")
    expect(page.locator("#detail > .quiet")).to_have_text(
        "sum · the best of several attempts · 80 of 100 points"
    )
    expect(page.locator(".groups li")).to_have_text(
        [
            "small: AC, 30 of 30 points, from Ann/v1/sum.py",
            "large: AC, 50 of 50 points, from Ann/v2/sum.py",
            "huge: WA, 0 of 20 points",
        ]
    )
    expect(page.locator("dialog summary")).to_have_text(
        ["WA on test 3: data/3, in Ann/v2/sum.py", "Source: Ann/v1/sum.py", "Source: Ann/v2/sum.py"]
    )
    page.get_by_text("Source: Ann/v2/sum.py").click()
    expect(page.locator(".source pre:last-child")).to_have_text(["print(4)", "print(3)"])
