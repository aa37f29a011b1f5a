"""Formulas between escaped brackets, and characters that TeX spells by their codes."""

import re

import pytest

from judge.export.trimming import trim_markdown

FORMULAS = {
    r"\(k \le 3\)": r"$k \le 3$",
    r"\( n \)": "$n$",
    r"\(a_i * b_i\)": "$a_i * b_i$",
    r"\[k^2\]": "$$k^2$$",
    r"\[f(a, b) + 1\]": "$$f(a, b) + 1$$",
    "\\[\na, b\n\\]": "$$\na, b\n$$",
}
ESCAPES = r"a\[i+1\] dp\[i\]\[j\] \[1, 10^9\] \[0, n\) \(0, 1\] \[x\] item\(s\) \(see below\)"
CODE = r"`\(x\) a\[i\]`"


def test_escaped_brackets_hold_a_formula_or_stay_brackets(write_problem, render):
    write_problem(
        f"# P\n\nTake {' and '.join(FORMULAS)}.\n\n{ESCAPES} {CODE}\n\n    \\(y\\) b\\[j\\]\n"
    )
    page = render()
    assert re.findall(r'<math display="(\w+)"', page.markup) == ["inline"] * 3 + ["block"] * 3
    assert ESCAPES.replace("\\", "") + r" \(x\) a\[i\] \(y\) b\[j\]" in page.text
    assert page.warnings == ""


def test_an_exported_statement_has_its_formulas_between_dollars():
    for text, exported in (FORMULAS | {ESCAPES: ESCAPES, CODE: CODE}).items():
        assert trim_markdown(f"Take {text}.") == f"Take {exported}."


SPELLINGS = {
    r"\texttt{\symbol{34}} or \texttt{\symbol{92}n}": r'" or \n',
    r"""\symbol{"5C}\symbol{'173}\symbol{`\%}\symbol{8364}""": r"\{%€",
    r"""\char39 a\char"60\char45\char45\char`\\\char`b""": r"'a`--\b",
    r"\textunderscore\textbar x \verb|\char34|": r"_|x \char34",
    r"\phantom{x}{one} \setlength{\parskip}{1pt}{two} \relax{three}": "one two three",
    r"\begin{abstract}four\end{abstract} a\\[1, 2] b\\[2mm] c": "four a [1, 2] b c",
}


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_no_character_of_latex_is_dropped(write_problem, render, format):
    formula = r"$\symbol{35} \texttt{\char94\symbol{92}}$"
    write_problem("\n\n".join([*SPELLINGS, formula]), "statement.tex")
    document = render(format=format)
    assert " ".join(SPELLINGS.values()) + " #" in document.text
    assert document.warnings == ""


def test_a_code_that_depends_on_the_font_gets_a_warning(write_problem, render):
    write_problem(r"\symbol{200} \char13 \symbol{9999999}", "statement.tex")
    assert render().warnings.count("is left out") == 3
