"""The standard comparisons, by the names that a spec gives them."""

from collections.abc import Callable

from checkers import standard
from checkers.ending import ending
from checkers.json_values import same_json

COMPARISONS: dict[str, Callable[..., None]] = {
    "tokens": standard.tokens,
    "lines": standard.lines,
    "exact": standard.exact,
    "yesno": standard.yesno,
    "unordered": standard.unordered,
    "unordered_lines": standard.unordered_lines,
    "float": standard.floats,
    "ending": ending,
    "json": same_json,
}
