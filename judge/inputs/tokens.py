"""Stands in for a format where none is known, and takes an input for lines of tokens."""

import re
from functools import cache
from itertools import groupby

from checkers.reader import Reader
from judge.inputs.structure import Field, Read, Reading
from judge.inputs.validators import ValidatorFormat

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")


class AnyTokens(ValidatorFormat):
    """Lets known inputs be mutated token by token."""

    can_generate = False

    def __init__(self) -> None:
        super().__init__(_read_any_tokens, {})


def _read_any_tokens(reader: Reader) -> None:
    while not reader.at_end():
        line = reader.line()
        while not line.at_end():
            line.word()


def guess_reading(text: bytes, header: int | None = None) -> Reading:
    """Takes rows that look alike for one field, and the numbers in row `header` for counts."""

    @cache
    def find_field(width: int, column: int, is_integer: bool) -> Field:
        return Field(has_free_length=True)

    def guess_in_header(token: str) -> Read:
        if not _is_integer(token):
            return Read(Field(), [token], kind="word")
        return Read(Field(is_size=0 < int(token) <= len(text)), [int(token)])

    def guess_row(tokens: list[str]) -> list[Read]:
        row: list[Read] = []
        for is_integer, run in groupby(tokens, _is_integer):
            field = find_field(len(tokens), len(row), is_integer)
            if is_integer:
                row.append(Read(field, list(map(int, run))))
            else:
                row.append(Read(field, list(run), kind="word"))
        return row

    reading = []
    for number, line in enumerate(text.splitlines()):
        tokens = [token.decode(errors="surrogateescape") for token in line.split()]
        reading.append(
            list(map(guess_in_header, tokens)) if number == header else guess_row(tokens)
        )
    return reading


def _is_integer(token: str) -> bool:
    return bool(_INTEGER.fullmatch(token))
