"""Adopts the rules that a statement gives in words, and notes each that it cannot adopt.

A sentence makes a promise if it has one of a few telling words. Each rule that is adopted for it
explains some of those words, and any that are left make it a doubt.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from judge.guess import wording
from judge.guess.expressions import Expression, Relation, call
from judge.guess.graphs import find_parents
from judge.guess.model import POSITION, Guess, Variable
from judge.guess.rules import add_relation, make_distinct, make_permutation, make_sorted
from judge.guess.statement.formulas import UNNAMED, split_name
from judge.guess.statement.parsed import ParsedStatement, Sentence
from judge.guess.wording import either
from judge.guess.words import count_letters
from judge.inputs.grammar import Choice, walk
from judge.inputs.probe.limits import DOWN, UP

_TELLING = either(
    wording.DISTINCT,
    wording.SORTED,
    wording.PERMUTATION,
    wording.PARITY,
    wording.TREE,
    wording.CONNECTED,
    wording.ACYCLIC,
    wording.UNCHECKED,
)
_PROMISE = either(wording.GUARANTEE, wording.ASSUMPTION)
_FEW_WORDS = 4
_ORDINALS = ("first|перв", "second|втор", "third|треть")


def add_promises(guess: Guess, statement: ParsedStatement) -> None:
    if statement.sentences and not statement.says(wording.KNOWN_LANGUAGE):
        guess.doubts.append("the statement is in neither English nor Russian")
    has_parents = not guess.graphs and find_parents(guess, statement)
    recent: list[Variable] = []
    for sentence in statement.sentences:
        own = [variable for variable in guess if variable.name in sentence.names]
        if any(variable.is_listed for variable in own) or sentence.says(wording.LINE):
            recent = own
        is_fact = sentence.says(wording.FACT) and (own or any(one.is_listed for one in guess))
        if not (sentence.is_about_input or is_fact or sentence.says(wording.GUARANTEE)):
            _take_hints(guess, sentence, own)
        elif not _is_harmless(sentence):
            promise = _Promise(guess, sentence, own, recent, has_parents)
            if not promise.is_explained():
                guess.doubts.append(sentence.quotation)


def _is_harmless(sentence: Sentence) -> bool:
    """It allows something, or it bounds the answer, which no small input comes near."""
    forbids = sentence.says(either(_PROMISE, wording.DENIAL, wording.CONNECTED))
    permits = sentence.says(wording.PERMISSION) and not forbids
    permits |= sentence.says(wording.NO_PROMISE) and not sentence.says(_PROMISE)
    return permits or sentence.says(wording.SIZE_OF_ANSWER)


def _take_hints(guess: Guess, sentence: Sentence, own: list[Variable]) -> None:
    """The story may say what the section on the input takes for granted."""
    for variable in (variable for variable in guess if variable.is_listed):
        if sentence.says(wording.PERMUTATION):
            make_permutation(guess, variable)
        if variable in own and sentence.says(f"({wording.GIVEN}).*(distinct|различн)"):
            make_distinct(variable)
    singles = {one.name: one for one in guess if one.is_integer and not one.is_listed}
    for found in re.finditer(wording.RANGE, sentence.prose):
        low, high = map(singles.get, filter(None, found.groups()))
        if low and high:
            add_relation(guess, Relation(low.quantity, "<=", high.quantity))
    is_special = sentence.says(rf"({wording.GIVEN})(\W+\w+){{0,3}}\W+({wording.SPECIAL_KIND})")
    if is_special and any(variable.is_listed or variable.is_word for variable in guess):
        guess.doubts.append(sentence.quotation)


class _Promise:
    def __init__(
        self,
        guess: Guess,
        sentence: Sentence,
        own: list[Variable],
        recent: list[Variable],
        has_parents: bool,
    ) -> None:
        """`own` are the variables that it names, and `recent` those of the line last described."""
        self._guess = guess
        self._sentence = sentence
        self._says = sentence.says
        self._own = own
        self._has_parents = has_parents
        self._has_made_distinct = False
        unnamed = [variable for variable in guess if not variable.is_named]
        listed = (
            [one for one in variables if one.is_listed and not one.is_size]
            for variables in (own, recent, unnamed, guess)
        )
        self._lists = next(filter(None, listed), [])
        """The arrays and columns that it may be about."""

    def is_explained(self) -> bool:
        rest = self._sentence.prose
        known = {UNNAMED, *self._guess.lengths, *(variable.name for variable in self._guess)}
        bounded = (split_name(name)[0] for name in self._list_bounded_names())
        if known.isdisjoint(bounded):
            rest = rest.replace("¤", "")  # 1 <= i <= n explains nothing
        for pattern in self._adopt_rules():
            rest = re.sub(pattern, "¤", rest, flags=re.IGNORECASE)
        if re.search(_TELLING, rest, re.IGNORECASE):
            return False
        may_forbid = not self._says(either(wording.EXPLANATION, wording.PLACES))
        if may_forbid and re.search(wording.NEGATION, rest, re.IGNORECASE):
            return False
        introduces_a_list = len(rest.split()) <= _FEW_WORDS
        return "¤" in rest or introduces_a_list or not self._says(_PROMISE)

    def _list_bounded_names(self) -> list[str]:
        relations = self._sentence.relations
        return [name for one in relations if POSITION not in one.names for name in one.names]

    def _adopt_rules(self) -> Iterator[str]:
        """Yields the pattern of the words that each adopted rule explains."""
        rules: dict[str, Callable[[], bool]] = {
            wording.EQUAL_LENGTHS: self._adopt_equal_lengths,
            either(wording.PERMUTATION, wording.EACH_ONCE): self._adopt_permutation,
            wording.SORTED: self._adopt_order,
            wording.DISTINCT: self._adopt_distinct,
            wording.PARITY: self._adopt_parity,
            wording.HOW_MANY: self._adopt_count,
            wording.CONSISTS_OF: lambda: any(variable.is_word for variable in self._guess),
        }
        for pattern, adopt in rules.items():
            if self._says(pattern) and adopt():
                yield pattern
        if self._has_made_distinct:  # as in "no two points coincide"
            yield wording.DENIAL
        yield from self._explain_graph()
        yield wording.HARMLESS

    def _explain_graph(self) -> Iterator[str]:
        numbers = [one for one in self._guess if one.is_listed and one.is_integer]
        if all(one.highs and not any(high.terms for high in one.highs) for one in numbers):
            yield wording.TREE  # nothing in the input can be a vertex
        if self._has_parents:
            yield either(wording.TREE, wording.PARENT, r"\bchild\w*")
        for _, rules, is_tree in self._guess.graphs.values():
            if is_tree and (self._says(wording.IS_A_TREE) or not self._says(_PROMISE)):
                yield wording.TREE
            if is_tree:
                yield either(wording.HOW_MANY, r"unique\w*|\bno\b|единствен\w+")
            if is_tree or (rules.connected and not self._says("strongly|сильно")):
                yield wording.CONNECTED
                yield either(wording.HOW_MANY, "always") if self._says(wording.CONNECTED) else "¤"
            if rules.acyclic:
                yield wording.ACYCLIC
            if not (rules.loops and rules.repeats) and self._says(wording.SIMPLE):
                yield either(wording.SIMPLE, wording.DISTINCT, wording.CONNECTED, wording.DENIAL)

    def _adopt_equal_lengths(self) -> bool:
        words = [variable for variable in self._guess if variable.is_word]
        equations = (Relation(word.quantity, "==", words[0].quantity) for word in words[1:])
        adopted = [add_relation(self._guess, equation) for equation in equations]
        return any(adopted) or any(word.length for word in words)

    def _adopt_permutation(self) -> bool:
        """Where the samples have none, the word is about something else, such as the output."""
        adopted = [make_permutation(self._guess, variable) for variable in self._lists]
        is_idle = not (self._lists or any(variable.is_word for variable in self._guess))
        return any(adopted) or (is_idle and not self._says(_PROMISE))

    def _adopt_order(self) -> bool:
        order = DOWN if self._says(wording.FALLING) else UP
        for variable in self._lists:
            if variable.rows not in self._guess.graphs and make_sorted(variable, order):
                if not self._says(wording.NOT_STRICTLY):
                    make_distinct(variable)
                return True
        return False

    def _adopt_distinct(self) -> bool:
        """Makes distinct all that the sentence may mean, as far as the samples keep that."""
        if self._says(wording.SAMENESS) and not self._says(wording.DENIAL):
            return not self._says(_PROMISE)
        if self._says(r"\bwithin\b"):  # it is about the parts of one value
            return False
        guess = self._guess
        singles = [one for one in self._own if not (one.field.count or one.is_size)]
        adopted = [
            add_relation(guess, Relation(left.quantity, "!=", right.quantity))
            for left, right in combinations(singles, 2)
            if left.is_integer and left.highs == right.highs and not self._says(wording.POINTS)
        ]
        adopted += map(self._make_distinct, self._lists)
        self._has_made_distinct = any(adopted)
        return self._has_made_distinct

    def _make_distinct(self, variable: Variable) -> bool:
        guess, rows = self._guess, variable.rows
        if rows in guess.graphs:
            is_weight = variable in guess.list_columns(rows)[2:]
            if self._says(wording.WEIGHTS):
                return is_weight and make_distinct(variable)
            return not (guess.graphs[rows].rules.loops and guess.graphs[rows].rules.repeats)
        if rows and self._says(wording.ROWS):
            columns = [one for one in guess.list_columns(rows) if not one.field.count]
            # Points differ in their first two columns, whatever else a row holds.
            for key in (columns[:2], columns):
                if len(key) > 1 and _are_rows_distinct(key):
                    guess.keys[rows] = key
                    return True
        return make_distinct(variable)

    def _adopt_parity(self) -> bool:
        remainder = Expression(int(self._says(wording.ODD)))
        halved = (call("%", one.quantity, Expression(2)) for one in self._own if not one.is_listed)
        adopted = [add_relation(self._guess, Relation(one, "==", remainder)) for one in halved]
        return any(adopted)

    def _adopt_count(self) -> bool:
        """As in "exactly one 'S'", or "at least one query of the second type"."""
        choices = [node for node in walk(self._guess.grammar) if isinstance(node, Choice)]
        if len(choices) != 1 or not self._says(f"(at least|хотя бы) .*({wording.KINDS})"):
            return count_letters(self._guess, self._sentence)
        keys = list(choices[0].forms)
        named = [key for key in keys if self._says(rf"(?<!\w){re.escape(key)}(?!\w)")]
        named += [key for key, word in zip(keys, _ORDINALS, strict=False) if self._says(word)]
        self._guess.needed_kinds = named or keys
        return True


def _are_rows_distinct(columns: list[Variable]) -> bool:
    runs = zip(*(column.list_runs() for column in columns), strict=True)
    return all(len(set(zip(*run, strict=True))) == len(run[0]) for run in runs)
