"""Lists the guesses that fit the samples, the likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from judge.guess import bounds, counts, defaults, graphs, naming, promises, tidying, wording, words
from judge.guess.model import Guess
from judge.guess.ranges import find_ranges
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.writing.validator import compile_validator
from judge.guess.writing.variables import VariableWriter
from judge.inputs.grammar import Grammar, Line, Repeat, Term, list_fields, measure_cost
from judge.inputs.infer.enumeration import enumerate_grammars
from judge.inputs.infer.parsing import Lines, Mismatch, split_lines
from judge.inputs.infer.selection import GrammarFit

TIE = 0.2
"""Scores that differ by less than this cannot choose between two guesses."""

_STUDIED_BYTES = 5000
_MAX_LAYOUTS, _MAX_GUESSES = 120, 16
_MAX_EXTRA_COST = 4.5
"""A layout that costs this much more than the simplest is right only for uncounted cases."""
_COST_WITH_STATEMENT = 0.25
"""Simplicity counts for little beside what a statement says."""
_MAX_SHORTFALL = 3.0
"""A layout that scores this much less than the best is not the one that was meant."""


def list_guesses(samples: Sequence[str], statement: ParsedStatement) -> Iterator[Guess]:
    """The samples have single spaces, and a line feed after each line."""
    layouts = list_layouts(samples, statement)
    for guess in layouts[:_MAX_GUESSES]:
        if layouts[0].score - guess.score > _MAX_SHORTFALL:
            break
        _add_rules(guess, statement)
        format = compile_validator(guess)
        if all(format.accepts(text.encode()) for text in samples):
            yield guess


def list_layouts(samples: Sequence[str], statement: ParsedStatement) -> list[Guess]:
    """Returns guesses that have names, and no rules yet."""
    texts = sorted(dict.fromkeys(samples), key=len)
    studied = 1 + sum(size <= _STUDIED_BYTES for size in accumulate(map(len, texts[1:])))
    inputs = [split_lines(text) for text in texts]
    is_likely = counts.make_node_filter(statement)
    is_uncounted = statement.says(wording.either(wording.END_OF_FILE, wording.LINE_OF_ZEROS))
    extra_cost = 2 * _MAX_EXTRA_COST if is_uncounted else _MAX_EXTRA_COST
    grammars = enumerate_grammars(inputs[:studied], is_likely, _MAX_LAYOUTS, extra_cost)
    if all(lines[0] == ["1"] for lines in inputs):
        grammars += [_repeat_as_cases(grammar) for grammar in grammars if len(grammar) > 1]
    return rank_layouts(grammars, inputs, statement)


def _repeat_as_cases(grammar: Grammar) -> Grammar:
    """A sample of one test case fits without a loop too, so no loop has been looked for."""
    header, *case = grammar
    if not (isinstance(header, Line) and len(header.fields) == 1):
        return grammar
    return header, Repeat(Term("{0}", header.fields), tuple(case))


def rank_layouts(
    grammars: Iterable[Grammar], inputs: Sequence[Lines], statement: ParsedStatement
) -> list[Guess]:
    relations = [relation for one in statement.list_unconditional() for relation in one.relations]
    ranges = find_ranges([relation for relation in relations if relation.operator != "=="])
    weight = _COST_WITH_STATEMENT if statement.sentences else 1
    guesses = []
    for grammar in grammars:
        try:
            fit = GrammarFit(grammar, inputs)
        except Mismatch:
            continue
        if not all(map(fit.list_tokens, list_fields(grammar))):
            continue  # nothing could be learned about a field that no sample shows
        guess = Guess(fit, bool(statement.sentences))
        guess.score -= weight * sum(map(measure_cost, grammar))
        naming.name_variables(guess, statement, ranges)
        counts.find_lengths(guess, statement)
        counts.name_lengths(guess, statement)
        counts.score_counts(guess, statement)
        guesses.append(guess)
    return sorted(guesses, key=lambda guess: -guess.score)


def _add_rules(guess: Guess, statement: ParsedStatement) -> None:
    """Each step leaves alone what an earlier one has bounded, or what follows from that."""
    bounds.add_formulas(guess, statement.sentences)
    tidying.leave_room(guess)
    bounds.add_phrases(guess, statement)
    graphs.find_graph(guess, statement)
    words.find_alphabets(guess, statement)
    promises.add_promises(guess, statement)
    defaults.add_subsets(guess)
    if not statement.sentences:
        defaults.add_patterns(guess)
    tidying.leave_room(guess)
    defaults.add_default_bounds(guess)
    tidying.leave_room(guess)
    tidying.drop_implied(guess)
    guess.doubts += [
        f"{check} cannot be checked"
        for variable in guess
        for check in variable.first_checks
        if VariableWriter(guess, variable).reads_by_items
    ]
    guess.doubts = list(dict.fromkeys(guess.doubts))
