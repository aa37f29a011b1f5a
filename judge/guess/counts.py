"""Compares what a layout counts with what the statement counts: lines, items and letters."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from judge.guess import wording
from judge.guess.expressions import Expression
from judge.guess.model import Guess, express_shape
from judge.guess.statement.parsed import ParsedStatement
from judge.inputs.grammar import (
    Choice,
    Line,
    Node,
    Repeat,
    Term,
    Until,
    list_counts,
    list_terms,
    walk,
)

_FOR_A_COUNT, _FOR_QUERIES, _FOR_AN_END = 1.5, 3.0, 5.0
_ENDS = {Until.END: wording.END_OF_FILE, Until.ZEROS: wording.LINE_OF_ZEROS}


def make_node_filter(statement: ParsedStatement) -> Callable[[Node], bool]:
    """A statement would not keep silent about a count such as 2n - 1, or about kinds of rows.

    Samples fit so many layouts with those by chance that they would crowd out the right one.
    """
    shapes = {one.rename(dict(zip(one.names, "pq", strict=False))) for one in statement.counts}
    has_kinds = statement.says(wording.either(wording.KINDS, r"'[0-2] \w\b"))

    def is_likely(node: Node) -> bool:
        if not statement.order:
            return True
        if not has_kinds and any(isinstance(part, Choice) for part in walk([node])):
            return False
        odd_counts = (term for term in list_counts((node,)) if term.fields and term.cost)
        return shapes.issuperset(map(express_shape, odd_counts))

    return is_likely


def find_lengths(guess: Guess, statement: ParsedStatement) -> None:
    """Finds the words whose length an earlier integer gives, and the digits that are such words."""
    has_bits = any(one.says(wording.BINARY) for one in statement.list_about_input())
    for variable in guess:
        texts = [token.text for token in variable.tokens]
        is_number = not variable.is_word
        is_short = max(map(len, texts)) < 3 and not (has_bits and set("".join(texts)) <= set("01"))
        if is_number and (is_short or not all(map(str.isdigit, texts))):
            continue
        visible = guess.find_visible(variable).values()
        integers = [one for one in visible if one.is_integer and not one.field.count]
        terms = [
            term
            for term in list_terms(one.field for one in integers if one is not variable)
            if all(term.evaluate(token.scope) == len(token.text) for token in variable.tokens)
            and (guess.express(term) in statement.counts or not term.cost)
        ]
        is_stated = any(guess.express(term) in statement.counts for term in terms)
        if not terms or variable.is_size or (max(map(len, texts)) < 2 and not is_stated):
            continue
        if is_number and not (variable.rows or set("".join(texts)) <= set("01") or is_stated):
            continue

        def rank(term: Term) -> tuple[bool, bool]:
            """In a square grid, the width is likelier to be the integer that counts nothing yet."""
            is_size = guess.variables[term.fields[0]].is_size
            return guess.express(term) not in statement.counts, is_size

        term = min(terms, key=rank)
        variable.is_word, variable.length = True, guess.express(term)
        guess.fit.lengths[variable.field] = term
        variable.is_grid = bool(variable.rows)
        for field in term.fields:
            guess.variables[field].is_size = True


def name_lengths(guess: Guess, statement: ParsedStatement) -> None:
    """In "a string of n letters", n need not be in the input."""
    own = {variable.name for variable in guess}
    names = [count.name for count in statement.counts if count.name and count.name not in own]
    names += [name for name, mention in statement.mentions.items() if mention.is_length]
    words = [variable for variable in guess if variable.is_word and not variable.length]
    lengths = zip(dict.fromkeys(name for name in names if name not in own), words, strict=False)
    guess.lengths = {name: word.quantity for name, word in lengths}


def score_counts(guess: Guess, statement: ParsedStatement) -> None:
    """Where a sample has n = m, only the statement's order can tell which counts what."""
    counts = _list_counts(guess)
    matcher = SequenceMatcher(None, counts, list(dict.fromkeys(statement.counts)), autojunk=False)
    merit = float(sum(block.size for block in matcher.get_matching_blocks()))
    own_names = {variable.name for variable in guess if variable.is_named}
    unstated = [one for one in counts if one not in statement.counts and own_names >= {*one.names}]
    merit -= len(unstated) / 2
    guess.doubts += [f"the statement counts nothing by {one}" for one in unstated if not one.name]
    for variable in (variable for variable in guess if variable.is_listed):
        count, mention = guess.count_items(variable), statement.mentions.get(variable.name)
        if mention and mention.count:
            merit += 1 if count == mention.count else -1
            if mention.count not in counts:
                guess.doubts.append(f"the samples show no {mention.count} values of {mention.name}")
        if variable.rows and count in statement.item_counts - statement.line_counts:
            merit -= 1
    guess.score += _FOR_A_COUNT * merit
    _score_end(guess, statement)
    _score_case_count(guess, statement)
    mismatches = list(_list_mismatches(guess, statement))
    guess.score -= _FOR_A_COUNT * len(mismatches)
    guess.doubts += mismatches
    if not statement.sentences:
        guess.score += _FOR_QUERIES * sum(_are_queries(guess, loop) for loop in guess.loops)


def _score_case_count(guess: Guess, statement: ParsedStatement) -> None:
    for first in list(guess)[:1]:
        naming = (one for one in statement.list_about_input() if one.names[:1] == [first.name])
        is_called_so = any(sentence.says(wording.CASE_COUNT) for sentence in naming)
        if is_called_so and not (first.path or guess.is_first_count(first)):
            guess.score -= _FOR_AN_END
            guess.doubts.append(f"{first.name} seems not to count the test cases of the samples")


def _list_mismatches(guess: Guess, statement: ParsedStatement) -> Iterator[str]:
    """Yields the signs that the layout is not the one that the statement describes."""
    lengths = {*map(guess.count_items, guess), *(variable.length for variable in guess)}
    for count in statement.counts:
        if count.operation == "//" and count not in lengths:
            yield f"the statement counts something by {count}"
    counting_lines = {name for count in statement.line_counts for name in count.names}
    names_lists = any(variable.is_named and variable.is_listed for variable in guess)
    for variable in guess:
        name, mention = variable.name, statement.mentions.get(variable.name)
        is_single = not (variable.is_listed or variable.is_word)
        if variable.is_size and variable.quantity in statement.item_counts - lengths:
            yield f"the samples have no list of {name} numbers"
        if variable.is_size and names_lists and not (mention or guess.is_first_count(variable)):
            yield f"the statement has no name for the count {name}"
        if is_single and mention and mention.count and (variable.is_size or not variable.path):
            yield f"{name} is a list in the statement, and not in the samples"
        if is_single and name in counting_lines and not variable.is_size:
            yield f"{name} seems to count nothing in the samples"


def _are_queries(guess: Guess, loop: Repeat) -> bool:
    """A first column that goes to and fro among a few values is likely to say what a row means."""
    choice = loop.body[0]
    if not (isinstance(choice, Choice) and isinstance(loop.count, Term)) or loop.count.cost:
        return False
    example = guess.fit.examples[-1]
    firsts = {key: form.fields[0] for key, form in choice.forms.items() if form.fields}
    rows = sorted((token.line, key) for key in firsts for token in example.tokens[firsts[key]])
    keys = [key for _, key in rows]
    return len(keys) >= 2 * len(choice.forms) and keys != sorted(keys)


def _list_counts(guess: Guess) -> list[Expression]:
    counts: list[Expression] = []
    for node in walk(guess.grammar):
        if isinstance(node, Repeat) and isinstance(node.count, Term):
            counts.append(guess.express(node.count))
        elif isinstance(node, Line):
            for variable in (guess.variables[field] for field in node.fields):
                items = guess.count_items(variable) if variable.field.count else None
                counts += filter(None, (items, variable.length))
    return [count for count in dict.fromkeys(counts) if count.terms]


def _score_end(guess: Guess, statement: ParsedStatement) -> None:
    """Test cases that nothing counts run to the end of the input, or to a line of zeros."""
    sentences = statement.list_about_input()
    for loop in guess.loops:
        if not (sentences and isinstance(loop.count, Until)):
            continue
        if any(sentence.says(_ENDS[loop.count]) for sentence in sentences):
            guess.score += _FOR_AN_END if guess.grammar == (loop,) else 0
        elif not any(sentence.says(wording.SEVERAL_CASES) for sentence in sentences):
            guess.score -= _FOR_AN_END
            guess.doubts.append("nothing seems to count the lines of the samples")
