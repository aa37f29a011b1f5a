"""Compares what a layout counts with what the statement counts: lines, items and letters."""

from difflib import SequenceMatcher

from judge.guess.expressions import Expression
from judge.guess.model import Guess
from judge.guess.statement.reading import ParsedStatement
from judge.inputs.grammar import Line, Repeat, Term, Until, list_terms, walk

_FOR_A_COUNT, _FOR_AN_END = 1.5, 5.0
_SEVERAL = r"(several|multiple|series of|number of) (test|case|data|lines)|несколько|тестов"
_ENDS = {
    Until.END: r"end[- ]of[- ](the )?(file|input)|\bEOF\b|конц\w+ (входного )?(файла|ввода)",
    Until.ZEROS: r"(terminat|\bends?\b|last (test )?(line|case)|заканчива|заверша).{0,80}(zero|\b0\b|нул)",
}


def find_lengths(guess: Guess, statement: ParsedStatement) -> None:
    """Finds the words whose length an earlier integer gives, and the digits that are such words."""
    for variable in guess:
        texts = [token.text for token in variable.tokens]
        is_number = not variable.is_word
        if is_number and (max(map(len, texts)) < 3 or not all(map(str.isdigit, texts))):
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
        if not terms or variable in guess.sizes or (max(map(len, texts)) < 2 and not is_stated):
            continue
        if is_number and not (variable.rows or set("".join(texts)) <= set("01") or is_stated):
            continue

        def rank(term: Term) -> tuple[bool, bool]:
            """In a square grid, the width is likelier to be the integer that counts nothing yet."""
            is_size = guess.variables[term.fields[0]] in guess.sizes
            return guess.express(term) not in statement.counts, is_size

        term = min(terms, key=rank)
        variable.is_word, variable.length = True, guess.express(term)
        guess.sizes += [guess.variables[field] for field in term.fields]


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


def _list_counts(guess: Guess) -> list[Expression]:
    counts: list[Expression] = []
    for node in walk(guess.grammar):
        if isinstance(node, Repeat) and isinstance(node.count, Term):
            counts.append(guess.express(node.count))
        elif isinstance(node, Line):
            for variable in (guess.variables[field] for field in node.fields):
                items = variable.field.count and guess.express(variable.field.count)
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
        elif not any(sentence.says(_SEVERAL) for sentence in sentences):
            guess.doubts.append("nothing seems to count the lines of the samples")
