import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkers import Dialogue, Reader, Rejected, blocks, checker, validator


def rejection(function, *args):
    with pytest.raises(Rejected) as caught:
        function(*args)
    return str(caught.value)


def output(data):
    return Reader(data, "output")


@checker
def two_terms(inp, out, ans):
    n = inp.int()
    ans.ints(2)
    a, b = out.ints(2, 1, n, "term")
    if a + b != n:
        out.reject(f"{a} + {b} is not {n}", index=1)


@validator
def sequence(inp):
    n = inp.line().int(1, 3, "n")
    inp.line().ints(n, 0, 9, "a")


@pytest.mark.parametrize("data", [b"3 7", b"3\n7\n", b"\xef\xbb\xbf3 7\r\n", b"\n  3\t7  \n\n"])
def test_spacing_does_not_matter_to_a_checker(data):
    assert two_terms(b"10", data, b"5 5") == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "output line 1, token 1: expected term (an integer), but the output ends"),
        (b"3\n", "output line 1, token 2: expected term (an integer), but the output ends"),
        (b"3\n\n8", "output line 3, token 1: 3 + 8 is not 10"),
        (b"3 7 1", "output line 1, token 3: extra '1' where the output should end"),
        (b"0 10", "output line 1, token 1: term is 0, below the minimum 1"),
        (b"1 11", "output line 1, token 2: term is 11, above the maximum 10"),
        (b"3 \xff", "output line 1, token 2: expected term (an integer), found '\ufffd'"),
    ],
)
def test_a_rejection_says_where_and_why(data, message):
    assert rejection(two_terms, b"10", data, b"5 5") == message


@pytest.mark.parametrize(
    "token", [b"1_0", b"+5", b"007", b"-0", b"5.0", b"1e1", b"--5", "٥".encode(), b"9" * 10_000_000]
)
def test_only_plain_integers_are_read(token):
    assert "expected an integer" in rejection(output(token).int)
    assert len(rejection(output(b"1 " + token).ints, 2, 0, 7)) < 200


@pytest.mark.parametrize(
    "token", [b"nan", b"NaN", b"inf", b"-Infinity", b"1e999", b"1_0.0", b"0x1p3", b"1,5", b"."]
)
def test_only_finite_numbers_are_read(token):
    assert token.decode() in rejection(output(token).float)


def test_the_stream_that_failed_takes_the_blame():
    for streams, blamed in [
        ((b"x", b"3 7", b"5 5"), "input"),
        ((b"10", b"3 7", b"5"), "answer"),
        ((b"10", b"3", b"5 5"), "output"),
    ]:
        with pytest.raises(Rejected) as caught:
            two_terms(*streams)
        assert caught.value.stream == blamed


@pytest.mark.parametrize(
    ("returned", "score"), [(None, 1), (True, 1), (0.25, 0.25), (0, 0), (False, 0)]
)
def test_a_returned_number_is_the_score(returned, score):
    assert checker(lambda *_: returned)(b"", b"", b"") == score


@pytest.mark.parametrize("returned", [2, -0.1, float("nan"), "WA"])
def test_any_other_result_is_the_checkers_fault(returned):
    with pytest.raises(ValueError, match="from 0 to 1"):
        checker(lambda *_: returned)(b"", b"", b"")


def test_lines_words_and_text():
    out = output(b"YES \r\n\n2 3\nJohn Smith \r\n1.5e1")
    assert out.word("YES|NO") == "YES"
    assert out.line().at_end()
    assert out.line().ints(2) == [2, 3]
    assert out.text() == "John Smith"
    assert out.float(0, 20) == 15
    assert out.at_end()


def test_a_line_does_not_read_past_its_end_or_leave_tokens():
    assert rejection(output(b"1\n2").line().ints, 2).endswith("but the line ends")
    out = output(b"1 2\n3")
    out.line().int()
    assert rejection(out.line) == "output line 1, token 2: extra '2' where the line should end"


def test_a_validator_reports_the_bounds_that_were_reached():
    bounds = sequence(b"3\n0 4 5\n")
    assert [(name, bound.low_reached, bound.high_reached) for name, bound in bounds.items()] == [
        ("n", False, True),
        ("a", True, False),
    ]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"2\n1  2\n", "line 2, token 2: an extra space"),
        (b"2 \n1 2\n", "line 1, token 2: an extra space"),
        (b" 2\n1 2\n", "line 1, token 1: an extra space"),
        (b"2\n1\t2\n", "a stray '\\t'"),
        (b"2\r\n1 2\n", "a stray '\\r'"),
        (b"2\n1 2\n\n", "line 3, token 1: an empty line"),
        (b"2\n1 2", "expected a line feed"),
        (b"2\n", "expected a line,"),
        (b"2\n1\n2\n", "but the line ends"),
        (b"2\n1 2 3\n", "extra '3'"),
        (b"2\n1 02\n", "found '02'"),
        (b"4\n1 2 3 4\n", "n is 4, above the maximum 3"),
    ],
)
def test_a_validator_is_strict(data, fault):
    assert fault in rejection(sequence, data)


def test_a_validator_that_returns_false_is_not_taken_to_accept():
    with pytest.raises(TypeError):
        validator(lambda inp: False)(b"")


TOKENS = st.sampled_from([b"0", b"1", b"7", b"12", b"-3", b"007", b"x", b"1-", b"9" * 50])
GAPS = st.sampled_from([b" ", b" ", b" ", b"\n", b"  ", b"\r\n", b" " * 30])


@given(
    st.lists(st.tuples(TOKENS, GAPS), max_size=12),
    st.integers(0, 12),
    st.sampled_from([(None, None), (0, 12), (-3, 1)]),
    st.booleans(),
)
def test_reading_in_bulk_is_reading_one_by_one(pieces, count, bounds, strict):
    def outcome(read):
        reader = Reader(b"".join(token + gap for token, gap in pieces), "output", strict=strict)
        try:
            return read(reader), reader.finish()
        except Rejected as rejected:
            return str(rejected)

    assert outcome(lambda r: r.ints(count, *bounds)) == outcome(
        lambda r: [r.int(*bounds) for _ in range(count)]
    )


def read_mixed(inp):
    header = inp.line()
    n, kind = header.int(1, 30, "n"), header.word()
    values = [kind, inp.line().ints(n, -5, 9, "a"), inp.tree(n, weights=(0, 9))]
    values += [inp.ints(n, 0, 9, "b"), inp.at_end(), inp.float(), inp.text(), inp.line().at_end()]
    for _ in range(3):
        line = inp.line()
        values += [line.int(1, 2, "kind"), line.ints(2, 0, 9, "c"), line.text()]
    inp.finish()
    return values, inp.bounds


def write_mixed(rng):
    """Returns what `read_mixed` reads, with a few slips or none."""
    n = rng.randint(1, 30)

    def digits(count):
        return [rng.randint(0, 9) for _ in range(count)]

    rows = [[n, rng.choice([7, "x"])], digits(n)]
    rows += [[rng.randint(1, child - 1), child, *digits(1)] for child in range(2, n + 1)]
    rows += [digits(n // 2 + 1), digits(n - n // 2), digits(2), []]
    rows += [[rng.randint(1, 2), *digits(rng.randint(2, 4))] for _ in range(3)]
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randrange(len(text))
        slip = rng.choice(["", " ", "\n", "\r", "0", "1", "-", " 1", "null", "9" * 50])
        text = text[:at] + slip + text[at + rng.randint(0, 1) :]
    return text.encode()


@pytest.mark.parametrize("strict", [True, False])
def test_it_does_not_matter_where_blocks_end_or_whether_they_are_parsed(monkeypatch, strict):
    def outcome(data, block_bytes, parsed_digits):
        monkeypatch.setattr(blocks, "_BLOCK_BYTES", block_bytes)
        monkeypatch.setattr(blocks, "_MAX_PARSED_DIGITS", parsed_digits)
        monkeypatch.setattr(blocks, "_LONG_INTEGER", b"0" * (parsed_digits + 1))
        try:
            return read_mixed(Reader(data, "output", strict=strict))
        except Rejected as rejected:
            return str(rejected)

    rng, accepted = random.Random(1), 0
    for _ in range(150):
        data = write_mixed(rng)
        token_by_token = outcome(data, 1, 0)
        assert outcome(data, rng.choice([5, 40, 150, 1000]), 40) == token_by_token, data
        accepted += not isinstance(token_by_token, str)
    assert 30 < accepted < 120


@pytest.mark.parametrize(
    ("last", "rules", "fault"),
    [
        ("1 2", {}, "line 1, token 1: edge 5000, from 1 to 2, comes for the second time"),
        ("7 7", {"acyclic": True}, "line 1, token 1: edge 5000, from 7 to 7, is a loop"),
        ("1 9", {"acyclic": True}, "line 1, token 1: edge 5000, from 1 to 9, closes a cycle"),
        ("1 9", {"connected": True}, "line 1, token 1: the graph is not connected"),
        ("1 5002", {}, "line 5000, token 2: vertex is 5002, above the maximum 5001"),
        ("1  5001", {}, "line 5000, token 2: an extra space"),
        ("1 5001 1", {}, "line 5000, token 3: extra '1' where the line should end"),
    ],
)
def test_a_fault_is_found_at_the_end_of_many_blocks(last, rules, fault):
    path = "".join(f"{vertex} {vertex + 1}\n" for vertex in range(1, 5000))

    @validator
    def graph(inp):
        inp.graph(5001, 5000, **rules)

    assert rejection(graph, f"{path}{last}\n".encode()) == f"input {fault}"


def test_a_line_of_a_dialogue_reads_a_list_of_a_narrow_range():
    incoming, solution = os.pipe()
    os.write(solution, b"? 1 2 1\n")
    line = Dialogue(incoming, solution).line()
    assert (line.word(), line.ints(3, 1, 2)) == ("?", [1, 2, 1])
    os.close(incoming)
    os.close(solution)


@pytest.mark.parametrize(("token", "places"), [(b"-0", None), (b"-0.0", None), (b"-0.00", 2)])
def test_a_negative_zero_is_invalid_input_and_valid_output(token, places):
    strict = Reader(token + b"\n", "input", strict=True)
    assert "a zero with a minus sign" in rejection(strict.float, 0, 10, "x", places)
    assert Reader(token, "output").float(0, 10, "x", places) == 0
    assert Reader(b"-0.01\n", "input", strict=True).float() == -0.01
