"""The lexer tells code from comments and strings, in linear time."""

import time

import pytest

from judge.core.execution.compilers import java
from judge.languages.lexer import (
    TokenKind,
    find_words,
    rename_word,
    strip_comments_and_strings,
    tokenize,
)

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", 'a // no\n/* no\n" no */ b "no \\" // no" c'),
        ("c", "a '\"' b '\\'' c /* no"),
        ("c", 'a "no\nb "no \\\nno" c'),
        ("cpp", 'a 1\'000 b R"x(no )" \n no)x" c'),
        ("java", 'a """\nno " \\""" no""" b \'"\' c'),
        ("kotlin", 'a """no\\""" 1..b """"no"""" c'),
        ("csharp", 'a @"no\\" b @"no "" \n no" c'),
        ("go", "a `no\n\\` b '`' c"),
        ("javascript", "a `no \\` \n no` b 'no // no' c"),
        ("rust", '<\'a> \'"\' b r#"no " no"# "no\nno" \'\\u{1F600}\' c'),
        ("python", 'a // b # no\n"""no " \n no""" \'# no\' c \'\'\'no'),
        ("pypy", "a # no\nb /* c"),
        ("pascal", "a { no\n} 'no\\' b (* no *) 'no''no' c // no"),
        ("unheard-of", "a /* no */ b // no\nc"),
    ],
)
def test_comments_and_strings_hide_their_words(language, source):
    assert find_words(source, language) == {"a", "b", "c"}
    assert "no" not in strip_comments_and_strings(source, language)


def test_tokens_have_kinds_and_places():
    source = "x <<= 1e-9 + \\\n 'a' # why\n"
    tokens = list(tokenize(source, "python"))
    assert [(token.kind, token.text) for token in tokens] == [
        (TokenKind.WORD, "x"),
        (TokenKind.SIGN, "<<="),
        (TokenKind.NUMBER, "1e-9"),
        (TokenKind.SIGN, "+"),
        (TokenKind.STRING, "'a'"),
        (TokenKind.COMMENT, "# why"),
        (TokenKind.NEWLINE, "\n"),
    ]
    assert all(source[token.start : token.end] == token.text for token in tokens)
    assert list(tokenize(source, "python", start=tokens[2].start)) == tokens[2:]


def test_stripping_keeps_the_layout_of_the_code():
    assert strip_comments_and_strings('int/**/f() {\n\tg("x");\n}', "c") == "int f() {\n\tg( );\n}"


def test_a_name_is_replaced_only_in_code():
    source = "class A { A a = new AA(\"A\"); char c = 'A'; } // A"
    renamed = "class B { B a = new AA(\"A\"); char c = 'A'; } // A"
    assert rename_word(source, "java", "A", "B") == renamed


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("// public class A\npublic final class /* B */\n$C {}", "$C.java"),
        ("class A { public class B {} char c = '{'; }\n@X({\"}\"}) public record C() {}", "C.java"),
        ("class A {}", "main.java"),
    ],
)
def test_a_java_file_is_named_after_its_public_class(source, name):
    assert java.file_name("main.java", source) == name


@pytest.mark.parametrize(
    "language", ["cpp", "java", "kotlin", "csharp", "go", "javascript", "rust", "python", "pascal"]
)
def test_what_is_never_closed_is_not_scanned_again(language):
    started = time.process_time()
    for opening in ("/* ", "(* ", "{", '\\"', "'\\", '\\"""', "\\`", 'R"a(', 'r#" ', "1'", "1e+"):
        strip_comments_and_strings(opening * 20_000, language)
    assert time.process_time() - started < 2  # a scan from each opening would take minutes
