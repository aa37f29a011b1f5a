"""LaTeX that pandoc alone would lose a part of."""

import re
import unicodedata

import pytest

from support.pictures import draw

PICTURE = r"\includegraphics{dot.png}"


@pytest.fixture
def render_latex(write_problem, render):
    def render_latex(statement, format="html"):
        write_problem(statement, "statement.tex", files={"dot.png": draw("png")})
        return render(format=format)

    return render_latex


def captioned(environment, name, argument="", body=PICTURE):
    caption = rf"\caption{{The {name}.}}\label{{{name}}}"
    return rf"\begin{{{environment}}}{argument}{body}{caption}\end{{{environment}}}" + "\n"


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_every_caption_is_kept_and_references_have_its_number(render_latex, format):
    halves = captioned("subfigure", "bow", "[b]{3cm}") + captioned("subfigure", "stern", "{3cm}")
    pair = captioned("minipage", "oar", "{3cm}") + captioned("minipage", "sail", "{3cm}")
    page = render_latex(
        captioned("figure", "boat", "[h!]", halves)
        + rf"\begin{{figure*}}{pair}\end{{figure*}}"
        + captioned("table", "crew", body="Ann and Bo.")
        + captioned("center", "flag")
        + r"\begin{longtable}{ll}\caption{The log.}\label{log}\\ day & mile \\ \end{longtable}"
        + r"See \ref{stern}, \ref{boat}, \ref{oar}, \ref{sail}, \ref{crew}, \ref{log}.",
        format,
    )
    assert (
        "(a) The bow. (b) The stern. Figure 1: The boat. Figure 2: The oar. Figure 3: The sail. "
        "Ann and Bo. Table 1: The crew. Figure 4: The flag. Table 2: The log. day mile "
        "See 1b, 1, 2, 3, 1, 2."
    ) in page.text
    assert not page.warnings


def test_a_reference_with_no_number_is_named(render_latex):
    page = render_latex("\\begin{equation}x=1\\label{unit}\\end{equation}\nUse \\eqref{unit}.")
    assert "statement.tex:2: the reference to unit has no number" in page.warnings


def test_a_caption_with_nothing_to_stand_with_is_centred(render_latex):
    page = render_latex(r"\caption{Adrift.}")
    assert re.search(r'<div class="[^"]*center">\s*<p>Figure 1: Adrift', page.markup)


def test_a_subfigure_may_be_a_command(render_latex):
    page = render_latex(captioned("figure", "fleet", body=rf"\subfigure[Raft.]{{{PICTURE}}}"))
    assert "Raft. Figure 1: The fleet." in page.text


def test_an_illustration_with_no_caption_leaves_the_text_alone(render_latex):
    assert (
        "Rowing is fun."
        in render_latex("\\illustration{0.3}{dot}\n\\noindent\nRowing is fun.").text
    )


@pytest.mark.parametrize("command", ["makecell", "makecell[l]", "shortstack", "thead", "textbf"])
def test_a_line_break_in_a_cell_does_not_end_the_row(render_latex, command):
    stack = rf"\{command}{{Deck \\ chairs}}"
    page = render_latex(rf"\begin{{tabular}}{{ll}}{stack} & 8\end{{tabular}} \textbf{{{stack}}}")
    assert page.markup.count("<tr") == 1
    assert "Deck chairs 8 Deck chairs" in page.text
    assert not page.warnings


def test_a_table_or_a_formula_in_a_cell_keeps_its_own_rows(render_latex):
    inner = r"{\begin{tabular}{l}port \\ aft\end{tabular}}"
    page = render_latex(
        rf"\begin{{tabular}}{{l}}\{{ $x$ \\ {inner} \\ $\substack{{a \\ b}}$\end{{tabular}}"
    )
    assert page.markup.count("<tr") == 5
    assert not page.warnings


def test_a_table_that_cannot_be_read_is_named(render_latex):
    page = render_latex(r"\begin{tabular}{ll}fore & mid & aft\end{tabular}")
    assert "a table cannot be read" in page.warnings


def test_formulas_may_hold_verb_over_and_tag(render_latex):
    pdf = render_latex(r"$\verb|row_1/2|$ and $1 \over 2$ and \[x = 1 \tag{79}\]", "pdf")
    assert "(79)" in pdf.text
    assert "row_1/2" in unicodedata.normalize("NFKC", pdf.text)
    assert not pdf.warnings


def test_the_text_may_state_the_time_limit(render_latex):
    assert "Row for 2 seconds." in render_latex(r"Row for \timelimit{} seconds.").text


def test_an_option_that_would_change_a_picture_is_named(render_latex):
    page = render_latex(r"\includegraphics[width=2cm, angle=90]{dot}")
    assert "statement.tex:1: a picture is shown without its option angle" in page.warnings


def test_a_figure_taller_than_a_page_goes_on_to_the_next(render_latex):
    tall = r"\includegraphics[width=\textwidth]{dot.png}"
    parts = "".join(captioned("subfigure", f"deck{n}", "{4cm}", tall) for n in range(5))
    text = render_latex(captioned("figure", "ship", body=parts), "pdf").text
    assert "(e) The deck4." in text
    assert "Figure 1: The ship." in text
