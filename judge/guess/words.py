"""Finds the alphabet of each word, or the few words that it can be."""

import re
import string
from collections import Counter
from itertools import accumulate

from judge.guess import wording
from judge.guess.expressions import Expression, Relation
from judge.guess.model import Guess, Variable
from judge.guess.rules import add_relation
from judge.guess.statement.parsed import ParsedStatement, Sentence
from judge.guess.statement.sections import Section
from judge.inputs.infer.parsing import split_runs

_CLASSES = {
    "a-z": (string.ascii_lowercase, wording.LOWER_CASE),
    "A-Z": (string.ascii_uppercase, wording.UPPER_CASE),
    "0-9": (string.digits, wording.DIGITS),
}
_QUOTED = re.compile(r"'([^\s'])'")
_MAX_MARKS = 2
_MIN_CELLS = 6


def find_alphabets(guess: Guess, statement: ParsedStatement) -> None:
    text = " ".join(one.prose for one in statement.sentences if one.section is not Section.OUTPUT)
    about_input = " ".join(sentence.prose for sentence in statement.list_about_input())
    words = [variable for variable in guess if variable.is_word]
    for variable in words:
        texts = variable.list_values()
        if _are_keywords(variable, text):
            variable.choices = sorted(set(texts))
        elif variable.field.is_text or _has_layout(variable):
            variable.choices = sorted(set(texts))
            guess.doubts.append(f"the form of {variable.name}, as in {texts[0][:30]!r}, is unknown")
        elif not _find_first_letters(guess, variable, text):
            _find_alphabet(variable, text, set(_QUOTED.findall(about_input)), len(words) == 1)
        if len("".join(texts)) > 2 and all(map(_is_balanced, texts)):
            guess.doubts.append(f"the brackets of {variable.name} are balanced in every sample")
        if variable.is_grid and not statement.sentences:
            _count_marks(variable)


def count_letters(guess: Guess, sentence: Sentence) -> bool:
    """Adopts "exactly one 'S'" and "at least one '*'", for a word or for a whole grid."""
    least = 2 if sentence.says(r"\b(two|twice)\b|\bдв[аеу]") else 1
    most = None if sentence.says("at least|хотя бы") else least
    letters, is_adopted = _QUOTED.findall(sentence.prose), False
    for variable in (one for one in guess if one.alphabet and not one.field.count):
        if not letters and most and variable.rows:
            _count_marks(variable)
        for letter in letters:
            counts = [whole[letter] for whole in _count_wholes(variable)]
            if least <= min(counts) and max(counts) <= (most or max(counts)):
                variable.letter_counts[letter] = least, most
        is_adopted |= bool(variable.letter_counts)
    return is_adopted


def _are_keywords(variable: Variable, statement: str) -> bool:
    """Each is quoted in the statement, or with no statement they come again and again."""
    texts = variable.list_values()
    are_letters = max(map(len, texts)) == 1
    if variable.length:
        return False
    if not statement:
        return are_letters or len(set(texts)) <= len(texts) / 2
    may_be_examples = re.search("letters|string|букв|строк[ау]", statement)
    is_likely = are_letters or len(set(texts)) < len(texts) or not may_be_examples
    return is_likely and all(f"'{text}'" in statement for text in texts)


def _is_balanced(text: str) -> bool:
    depths = list(accumulate(1 if character == "(" else -1 for character in text))
    return set(text) == set("()") and min(depths) == depths[-1] == 0


def _has_layout(variable: Variable) -> bool:
    """A time, a chess square or a formula has digits among other characters, each in its place."""
    texts = variable.list_values()
    is_mixed = any(re.search("[0-9]", text) and re.search("[^0-9]", text) for text in texts)
    return is_mixed and not variable.length


def _find_first_letters(guess: Guess, variable: Variable, statement: str) -> bool:
    """Adopts "the first k letters of the alphabet"."""
    found = re.search(wording.FIRST_LETTERS, statement)
    name = next(filter(None, found.groups())) if found else ""
    size = guess.find_visible(variable).get(name)
    letters = "".join(variable.list_values())
    if not (size and size.is_integer and re.fullmatch("[a-z]+|[A-Z]+", letters)):
        return False
    add_relation(guess, Relation(size.quantity, "<=", Expression(len(string.ascii_lowercase))))
    variable.alphabet, variable.alphabet_size = "a-z" if letters.islower() else "A-Z", name
    return True


def _find_alphabet(variable: Variable, statement: str, quoted: set[str], is_alone: bool) -> None:
    """A whole class of characters is taken only where the statement names it, and lists none."""
    characters = set("".join(variable.list_values()))
    is_binary = characters <= set("01")
    is_listed = characters <= quoted or is_binary or variable.is_from_samples
    if is_alone and quoted & characters:
        characters |= quoted
    if is_binary and re.search(wording.BINARY, statement, re.IGNORECASE):
        characters = set("01")
    ranges = ""
    for name, (members, pattern) in _CLASSES.items():
        is_named = re.search(pattern, statement, re.IGNORECASE)
        if is_named and not is_listed and characters & set(members):
            ranges += name
            characters -= set(members)
    variable.alphabet = ranges + re.sub(r"[\\\]\[^-]", r"\\\g<0>", "".join(sorted(characters)))


def _count_marks(variable: Variable) -> None:
    """A start or a goal stands equally often in every grid of the samples."""
    grids = _count_wholes(variable)
    if max(grid.total() for grid in grids) < _MIN_CELLS:
        return
    for letter, count in grids[0].items():
        is_mark = letter not in ".#" and not letter.isdigit() and not letter.islower()
        if is_mark and count <= _MAX_MARKS and all(grid[letter] == count for grid in grids):
            variable.letter_counts[letter] = count, count


def _count_wholes(variable: Variable) -> list[Counter[str]]:
    """Counts the letters of each grid, or of each word that is no row of one."""
    runs = (
        split_runs(variable.tokens) if variable.is_grid else [[token] for token in variable.tokens]
    )
    return [Counter("".join(token.text for token in run)) for run in runs]
