"""Finds the alphabet of each word, or the few words that it can be."""

import re
import string
from collections import Counter

from judge.guess.model import Guess, Variable
from judge.guess.statement.reading import ParsedStatement
from judge.guess.statement.sections import Section
from judge.inputs.infer.parsing import split_runs

_CLASSES = {
    "a-z": (string.ascii_lowercase, r"lower[- ]?case|\bsmall (\w+ )?letters|строчн|маленьк|нижн\w+ регистр"),
    "A-Z": (string.ascii_uppercase, r"upper[- ]?case|capital (\w+ )?letters|заглавн|прописн|больш\w+ (\w+ )?букв"),
    "0-9": (string.digits, r"\bdigits\b(?! after)|цифр"),
}  # fmt: skip
_BINARY = r"binary|zero(e)?s (and|or) ones|двоичн|бинарн|нул\w+ и единиц"
_SOME_LETTERS = r"first (\S+ ){1,3}letters|перв\w+ \S+ (\w+ ){0,2}букв"
_MAX_RARE = 2
_MIN_CELLS = 6


def find_alphabets(guess: Guess, statement: ParsedStatement) -> None:
    text = " ".join(one.prose for one in statement.sentences if one.section is not Section.OUTPUT)
    about_input = " ".join(sentence.prose for sentence in statement.list_about_input())
    words = [variable for variable in guess if variable.is_word]
    for variable in words:
        texts = variable.list_values()
        quoted = set(re.findall(r"'([^\s']+)'", about_input)) if len(words) == 1 else set()
        if _are_keywords(variable, text):
            variable.choices = sorted(set(texts))
        elif variable.field.is_text or _has_layout(variable):
            variable.choices = sorted(set(texts))
            guess.doubts.append(
                f"the form of {variable.name}, as in {texts[0][:30]!r}, is not known"
            )
        else:
            _find_alphabet(variable, text, {word for word in quoted if len(word) == 1})
            _count_rare_letters(variable, statement)


def _are_keywords(variable: Variable, statement: str) -> bool:
    """Each is quoted in the statement, or with no statement they come again and again."""
    texts = variable.list_values()
    if variable.length:
        return False
    if statement:
        return all(f"'{text}'" in statement for text in texts) and (
            max(map(len, texts)) == 1
            or not re.search("letters|букв|string|строк[ау]", statement)
            or len(set(texts)) < len(texts)
        )
    return len(set(texts)) <= len(texts) / 2 or max(map(len, texts)) == 1


def _has_layout(variable: Variable) -> bool:
    """A time, a chess square or a formula has digits among other characters, each in its place."""
    texts = variable.list_values()
    is_mixed = any(re.search("[0-9]", text) and re.search("[^0-9]", text) for text in texts)
    return is_mixed and not variable.length


def _find_alphabet(variable: Variable, statement: str, quoted: set[str]) -> None:
    """A whole class of characters is taken only where the statement names it."""
    characters = set("".join(variable.list_values()))
    if quoted & characters:
        characters |= quoted
    is_binary = characters <= set("01")
    if is_binary and re.search(_BINARY, statement, re.IGNORECASE):
        characters = set("01")
    is_listed = characters <= quoted or is_binary or re.search(_SOME_LETTERS, statement)
    ranges = ""
    for name, (members, pattern) in _CLASSES.items():
        is_named = re.search(pattern, statement, re.IGNORECASE)
        if is_named and not is_listed and characters & set(members):
            ranges += name
            characters -= set(members)
    variable.is_from_samples = bool(characters - quoted) and characters != set("01")
    variable.alphabet = ranges + re.sub(r"[\\\]\[^-]", r"\\\g<0>", "".join(sorted(characters)))


def _count_rare_letters(variable: Variable, statement: ParsedStatement) -> None:
    """A start or a goal stands equally often in every grid of the samples."""
    is_promised = statement.says(
        r"exactly (one|two|once)|\b(single|only one|unique)\b(?! (integer|line|number))|ровно (один|одн|дв)"
    )
    if not (variable.rows and variable.length) or (statement.sentences and not is_promised):
        return
    grids = [Counter("".join(token.text for token in run)) for run in split_runs(variable.tokens)]
    if max(grid.total() for grid in grids) < _MIN_CELLS:
        return
    for letter, count in grids[0].items():
        is_mark = letter not in ".#" and not letter.isdigit() and not letter.islower()
        if is_mark and count <= _MAX_RARE and all(grid[letter] == count for grid in grids):
            variable.letter_counts[letter] = count
