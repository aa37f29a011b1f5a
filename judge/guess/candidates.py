"""Lists the guesses that fit the samples, the likeliest first."""

from collections.abc import Sequence
from itertools import accumulate

from judge.guess import bounds, counts, defaults, graphs, naming, promises, words
from judge.guess.model import Guess, express_shape
from judge.guess.ranges import find_ranges
from judge.guess.statement.reading import ParsedStatement
from judge.guess.statement.sections import Section
from judge.guess.validator_text import compile_validator
from judge.inputs.grammar import Term, list_fields, measure_cost
from judge.inputs.infer.enumeration import enumerate_grammars
from judge.inputs.infer.parsing import Mismatch, split_lines
from judge.inputs.infer.selection import GrammarFit

_STUDIED_BYTES = 5000
_MAX_GUESSES = 8
_COST_WITH_STATEMENT = 0.25
"""Simplicity counts for little beside what a statement says."""
_MAX_SHORTFALL = 3.0
"""A layout that scores this much less than the best is not the one that was meant."""


def list_guesses(samples: Sequence[str], statement: ParsedStatement) -> list[Guess]:
    """The samples have single spaces, and a line feed after each line."""
    texts = sorted(dict.fromkeys(samples), key=len)
    sizes = accumulate(map(len, texts[1:]))
    studied = 1 + sum(size <= _STUDIED_BYTES for size in sizes)
    inputs = [split_lines(text) for text in texts]
    sentences = [one for one in statement.sentences if one.section is not Section.OUTPUT]
    stated = (one for one in sentences if one.is_about_input and not one.says(r"\bif\b|\bесли\b"))
    ranges = find_ranges([r for one in stated for r in one.relations if r.operator != "=="])
    shapes = {one.rename(dict(zip(one.names, "pq", strict=False))) for one in statement.counts}

    def may_count(term: Term) -> bool:
        """A statement would not keep silent about a count such as 2n - 1."""
        return not (statement.order and term.fields and term.cost) or express_shape(term) in shapes

    guesses = []
    for grammar in enumerate_grammars(inputs[:studied], may_count):
        try:
            fit = GrammarFit(grammar, inputs)
        except Mismatch:
            continue
        if not all(map(fit.list_tokens, list_fields(grammar))):
            continue  # nothing could be learned about a field that no sample shows
        guess = Guess(fit)
        guess.score -= sum(map(measure_cost, grammar)) * (_COST_WITH_STATEMENT if sentences else 1)
        naming.name_variables(guess, statement, ranges)
        counts.find_lengths(guess, statement)
        counts.score_counts(guess, statement)
        guesses.append(guess)
    guesses.sort(key=lambda guess: -guess.score)
    likely = [one for one in guesses if guesses[0].score - one.score <= _MAX_SHORTFALL]
    for guess in likely[:_MAX_GUESSES]:
        _add_rules(guess, statement)
    return [
        guess
        for guess in likely[:_MAX_GUESSES]
        if all(compile_validator(guess).accepts(text.encode()) for text in texts)
    ]


def _add_rules(guess: Guess, statement: ParsedStatement) -> None:
    bounds.add_formulas(guess, statement)
    bounds.leave_room(guess)
    bounds.add_phrases(guess, statement)
    graphs.find_graph(guess, statement)
    words.find_alphabets(guess, statement)
    promises.add_promises(guess, statement)
    defaults.add_subsets(guess)
    if not statement.sentences:
        defaults.add_patterns(guess)
    bounds.leave_room(guess)
    defaults.add_default_bounds(guess, bool(statement.sentences))
    bounds.leave_room(guess)
    bounds.drop_implied(guess)
    guess.doubts = list(dict.fromkeys(guess.doubts))
