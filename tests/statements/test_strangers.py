"""A statement runs nothing, loads nothing, and reads nothing outside its folder."""

import base64
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
from playwright.sync_api import sync_playwright

from judge.errors import UsageError
from judge.statements import pandoc
from judge.statements.processes import run_converter
from support import needs
from support.pictures import SVG, draw
from support.project import SECRET


@pytest.fixture
def address():
    """That of a server of our own, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def list_tags(markup):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(markup.partition("<body>")[2])
    return tags


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("statement.tex", r"\input{%s.tex} \lstinputlisting{%s.tex} \includegraphics{%s.png}"),
        ("statement.tex", r"\def\get{\input}\get{%s.tex} \usepackage{%s} \includegraphics{%s}"),
        ("statement.md", '![](%s.png) <img src="%s.png"> ![](file://%s.png)'),
    ],
    ids=["latex", "latex through a macro", "markdown"],
)
def test_no_file_outside_the_folder_is_read(project, write_problem, render, name, form):
    project.write({"secret.tex": SECRET, "secret.sty": SECRET, "secret.png": draw("png")})
    paths = ("../../secret", str(project.folder / "secret"), "link")
    write_problem("\n\n".join(form % (path, path, path) for path in paths), name)
    for ending in ("tex", "png"):
        (project.folder / f"problems/sum/link.{ending}").symlink_to(f"../../secret.{ending}")
    page = render()
    assert SECRET not in page.markup
    assert "<img" not in page.markup
    assert page.warnings.count("outside the statement's folder") >= 3


def test_a_statement_that_is_a_link_out_is_refused(project):
    project.problem()
    project.write({"secret.md": SECRET})
    (project.folder / "problems/sum/statement.md").symlink_to("../../secret.md")
    ran = project.judge("statement", "--out", "out.html")
    assert (ran.code, "leads out" in ran.err) == (2, True)


def test_the_page_holds_no_script_and_no_outside_reference(project, write_problem, render, address):
    script = "<script>document.title = 'ran'</script>"
    statement = f"""
        # Name {script}

        {script} <iframe src="{address}/frame"></iframe> <style>@import "{address}/style";</style>

        <b onclick="alert(1)" style="background: url({address}/b)">bold</b> [link](javascript:alert(1))
        <img src="{address}/a.png" onerror="alert(1)"> ![](active.svg){{onload="alert(1)"}}
        ![" onload="alert(1)](plain.png) $\\text{{{script}}}$
    """
    active = f'{script}<image href="{address}/b.png" onload="alert(1)"/><style>@import "{address}";</style>'
    files = {
        "active.svg": SVG.format(active),
        "plain.png": draw("png"),
        "samples/1.in": f"</code></pre>{script}\n",
    }
    write_problem(statement, files=files)
    page = render("--title", f"</title>{script}")
    tags = list_tags(page.markup)
    assert not {tag for tag, _ in tags} & {"script", "iframe", "style"}
    for _, attributes in tags:
        assert not any(name.startswith("on") for name in attributes)
        assert attributes.get("src", "data:").startswith("data:")
        assert attributes.get("href", "#").startswith(("#", "http://"))
        assert "url" not in attributes.get("style", "")
    svg = base64.b64decode(re.search(r"svg\+xml;base64,([^\"]*)", page.markup)[1]).decode()
    assert "<rect" in svg
    assert not re.search("script|onload|127.0.0.1", svg)
    assert f"</code></pre>{script}" in page.text
    for reported in ("<iframe", "javascript:", "nothing is loaded from the network", "active.svg"):
        assert reported in page.warnings

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=needs.command("chromium", "chromium-browser")
        )
        tab = browser.new_page(viewport={"width": 360, "height": 640})
        tab.goto((project.folder / "out.html").as_uri())
        assert tab.title() == f"</title>{script}"
        assert tab.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [
            True,
            True,
        ]
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        browser.close()


def test_no_text_becomes_typst_code(write_problem, render):
    """Any of these that ran would stop the PDF from being made."""
    statement = r"""
        # Name #panic()

        #panic() *a*.b ] `"); #panic() //` [x](http://a.example/"\)#panic\(\)) `#panic()`{=typst}

        $\text{"#panic()}$ $x\label{a>#panic()}$ ![](a.png){width="1pt)#panic(" typst:alt="panic()"}

        <div typst:fill="panic()">inside</div>

        ```{=typst}
        #panic()
        ```

        ````x
        ``` #panic()
        ````
    """
    write_problem(statement, files={"a.png": draw("png"), "samples/1.in": '")) #panic() \\\n'})
    text = render(format="pdf").text
    for shown in (
        "Name #panic()",
        "#panic() a.b ]",
        '"); #panic() //',
        "inside",
        '")) #panic() \\',
    ):
        assert shown in text


DOUBLING = r"\def\a{xx}" + "".join(
    rf"\def\{new}{{\{old}\{old}\{old}\{old}}}"
    for old, new in zip("abcdefghijklmnopqr", "bcdefghijklmnopqrs", strict=True)
)


@pytest.mark.parametrize(
    ("name", "statement", "reason"),
    [
        ("statement.tex", DOUBLING + r"\s", "limit"),
        ("statement.tex", r"\def\a{\a\a}\a", "cannot read|limit"),
        ("statement.tex", r"\input{statement}", "limit of 100 files"),
        ("statement.tex", r"\emph{" * 400 + "x" + "}" * 400, "nested too deeply|limit"),
        ("statement.md", "x" * (2**20 + 1), "limit of 1 MiB"),
        ("statement.md", "![](a.svg) " * 101, "limit of 100 pictures"),
    ],
    ids=["doubling", "endless", "includes itself", "deep", "long", "pictures"],
)
def test_what_grows_without_bound_is_stopped(
    project, write_problem, monkeypatch, name, statement, reason
):
    monkeypatch.setattr(pandoc, "MAX_SECONDS", 1 if statement.startswith(DOUBLING) else 20)
    write_problem(statement, name, files={"a.svg": SVG.format("")})
    ran = project.judge("statement", "--out", "out.html")
    assert ran.code == 2
    assert re.search(f"{name}.*({reason})", ran.err)
    assert not (project.folder / "out.html").exists()


def test_a_converter_that_only_waits_for_a_core_passes_no_limit():
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(run_converter, ["sleep", "1.2"], {}, 1, None)
        with pytest.raises(UsageError, match="limit of 1 s"):
            run_converter(["timeout", "20", "sh", "-c", "while :; do :; done"], {}, 1, None)
    assert waiting.result()[0].returncode == 0
