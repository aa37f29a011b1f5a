"""A declaration wins, then --encoding, then the library's guess."""

import pytest

from judge.files.table import Table
from judge.text import decode
from support import needs

RUSSIAN = 'print("Ответ на этот вопрос")  # Печатает ответ на вопрос задачи\n'
CHINESE = 'print("答案是")  # 这个程序输出问题的答案，然后结束\n'


@pytest.mark.parametrize(
    ("text", "encoding", "given", "assumed"),
    [
        ("# -*- coding: gbk -*-\nprint('答案')", "gbk", "cp1251", ""),
        ("#!/bin/python\n# coding=koi8-r\nprint('да')", "koi8-r", "", ""),
        ('// -*- coding: cp1252 -*-\nputs("Größe")', "cp1252", "gbk", ""),
        ("{$CODEPAGE cp866} writeln('да')", "cp866", "", ""),
        ('// -*- coding: cp1251 -*-\nputs("да")', "utf-8", "", ""),
        ('// Huffman encoding: latin1\nputs("Größe")', "utf-8", "", ""),
        ("# coding: ascii\nprint('да')", "utf-8", "", ""),
        ("# coding: nonsense\nprint('да')", "utf-8", "", ""),
        ("# coding: cp1251\nprint('да')", "utf-8-sig", "", ""),
        ("x = a +BCD- ~{b}~}", "ascii", "gbk", ""),
        (RUSSIAN, "utf-16", "gbk", ""),
        (RUSSIAN, "utf-16-le", "gbk", ""),
        (RUSSIAN, "utf-8", "gbk", ""),
        ('puts("Größe")', "cp1252", "cp1252", "cp1252"),
        (f"# coding: utf-8\n{RUSSIAN}", "cp1251", "", "windows-1251"),
        (CHINESE, "gbk", "", "gb18030"),
    ],
)
def test_a_source_is_read_as_it_was_written(text, encoding, given, assumed):
    decoded = decode(text.encode(encoding), given)
    assert decoded.text.rpartition("(")[2] == text.rpartition("(")[2]
    assert decoded.assumed_encoding == assumed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_table_keeps_its_byte_order_mark(tmp_path, encoding):
    (tmp_path / "a.csv").write_bytes("\ufeffимя,1\r\n".encode(encoding))
    table = Table(tmp_path / "a.csv", "")
    assert (table.rows[0].texts, table.is_utf8) == (["имя", "1"], encoding == "utf-8")
    assert table.write({(0, 1): "2"}) == "\ufeffимя,2\r\n".encode(encoding)


def test_a_declared_encoding_is_obeyed(project):
    source = "# -*- coding: gbk -*-\nprint('答案')".encode("gbk")
    project.write({"p/1.in": "1", "p/1.ans": "答案", "a.py": source})
    assert project.run("./p", "a.py").only["verdict"] == "AC"


def test_a_wrong_guess_is_named_and_the_flag_fixes_it(project):
    needs.language("c")
    source = '#include <stdio.h>\nint main() { puts("Größe"); }'.encode("mac-roman")
    project.write({"p/1.in": "1", "p/1.ans": "Größe", "a.c": source, "class/ann/a.c": source})
    guessed = decode(source, "cp1251").assumed_encoding
    advice = f"was read as {guessed}; if that is wrong, name its encoding with --encoding"
    failed = project.run("./p", "a.c", "--encoding", "cp1251")
    assert failed.only["verdict"] == "WA"
    assert advice in failed.only["message"]
    assert advice in failed.err
    assert advice in project.judge("grade", "class", "--problem", "./p", "--encoding", "cp1251").out
    fixed = project.run("./p", "a.c", "--encoding", "mac-roman").only
    assert (fixed["verdict"], fixed["notes"]) == ("AC", [])


@pytest.mark.parametrize("checker", ["tokens", "lines", "unordered"])
def test_an_answer_in_the_sources_old_encoding_gets_advice_that_works(project, checker):
    spec = f"tests: [1.in]\nchecker: {checker}"
    source = 'print("答案是")'.encode("gbk")
    project.write(
        {"p/problem.yaml": spec, "p/1.in": "1", "p/1.ans": "答案是".encode("gbk"), "a.py": source}
    )
    failed = project.run("./p", "a.py").only
    assert failed["verdict"] == "JE"
    assert "save the tests as UTF-8" in failed["message"]
    assert "--encoding" in failed["message"]
    project.write({"p/1.ans": "答案是"})
    assert project.run("./p", "a.py", "--encoding", "GBK").only["verdict"] == "AC"


def test_a_guess_about_the_main_solution_is_noted_though_nothing_fails(project):
    project.problem(
        "tests: [gen.py]\nsolutions: {a.py: main}",
        {"a.py": RUSSIAN.encode("cp1251")},
        {"gen.py": ""},
    )
    assert "note: sum: a.py: the source is not UTF-8" in project.run().err


@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(project, name):
    ran = project.judge("run", "--encoding", name)
    assert ran.code == 2
    assert "is not an encoding" in ran.err
