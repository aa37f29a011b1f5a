"""Adopts the rules that a statement gives in words, and notes each that it cannot adopt.

A sentence makes a promise if it has one of a few telling words. Each rule that is adopted for it
explains some of those words, and any that are left make it a doubt.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from judge.guess.bounds import add_relation, make_distinct, make_sorted
from judge.guess.expressions import Expression, Relation, call, named
from judge.guess.graphs import ACYCLIC, CONNECTED, find_parents
from judge.guess.model import Guess, Variable
from judge.guess.statement.reading import ParsedStatement, Sentence
from judge.inputs.probe.limits import DOWN, UP

_GUARANTEE = r"guarantee\w*|(may|can) assume|гарантир\w+"
_DISTINCT = (
    r"distinct|different(?! (test|line))|unique\w*|no two|\bsame\b|(at most|more than|only) once|coincid\w+"
    r"|twice|duplicat\w+|различ\w+|\bразны\w+|уникальн\w+|совпада\w+|одинаков\w+|повторя\w+|никакие дв\w+"
)
_SORTED = (
    r"\bsorted (?=in|by)|(is|are) sorted|(non-?)?(in|de)creasing|(a|de)scending|chronological\w*"
    r"|\w*(возраста|убыва)\w+|отсортир\w+|упорядоч\w+|хронолог\w+"
)
_PERMUTATION = r"permutation|перестановк\w+"
_TREE = r"\btree\b|дерев\w+"
_PARITY = r"\bis (an )?(even|odd)\b|\b(even|odd) (integer|number)\b|\b(не)?ч[её]тн\w+"
_SIMPLE = (
    r"(self-?)?loops?|(multi(ple|-)? ?|parallel |duplicate )\w+|itself|(at most|more than) one|simple"
    r"|петел\w*|петл\w+|кратны\w+|сам\w* с собой|(более|больше)( чем)? одн\w+|одну и ту же"
)
_OTHER = (
    r"\bprimes?\b|coprime|divisible|multiple of|power of|convex|polygon|\bvalid\b|correct bracket|regular|significant"
    r"|balanced|symmetric|palindrom|intersect|overlap|collinear|\bexactly (?!one space)|at least one|\bnever\b"
    r"|\balways\b|\bno (?!space)|\bnone\b|parent|\bchild|strongly|leading zero|[<>]=?|!=|∈"
    r"|прост(ое|ых|ые)\b|крат(е?н|на|но)\b|степень\w* дв|выпукл|многоугольник|корректн|правильн"
    r"|симметри|палиндром|пересека|одной прямой|\bровно (?!одним пробел)|хотя бы|никогда|всегда|никак\w+"
    r"|родител|предок|ведущ"
)
_TELLING = "|".join((_DISTINCT, _SORTED, _PERMUTATION, _TREE, _PARITY, CONNECTED, ACYCLIC, _OTHER))
_PERMITS = (
    r"not (necessarily|guaranteed)|\b(may|can|might)\b(?! (not|assume))|\b(is|'s) (also )?possible that"
    r"|are (allowed|possible)|не ?обязательно|не гарантир|(?<!не )(могут|может)"
)
_DENIES = r"\b(no|never|cannot|not(?! necessarily| guaranteed))\b|никак|\bнет\b"
_ABOUT_ANSWER_SIZE = r"(answer|result|output|ответ).{0,60}(fit|exceed|¤|bit|помеща|превос|превыш)"
_WEIGHT = r"weights|costs|lengths|веса|длины|стоимости"
_FEW_WORDS = 4
_MANY_COLUMNS = r"point|pair|coordinat|position|location|cell|segment|edge|точ[ке]|пар[ыа]?\b|координат|клет|отрез"


def add_promises(guess: Guess, statement: ParsedStatement) -> None:
    has_parents = not guess.graphs and find_parents(guess, statement)
    recent: list[Variable] = []
    for sentence in statement.sentences:
        own = [variable for variable in guess if variable.name in sentence.names]
        if any(variable.is_listed for variable in own) or sentence.says(r"\blines?\b|строк"):
            recent = own
        is_promise = sentence.says(_GUARANTEE)
        if not (sentence.is_about_input or is_promise):
            _take_hints(guess, sentence, own)
        elif not _is_harmless(sentence):
            promise = _Promise(guess, sentence, own, recent, has_parents)
            if not promise.is_explained():
                guess.doubts.append(sentence.text)


def make_permutation(guess: Guess, variable: Variable) -> bool:
    items, runs = guess.count_items(variable), variable.list_runs()
    if not (items and variable.is_integer):
        return False
    first = min(variable.list_values())
    if first not in (0, 1) or any(
        sorted(run) != list(range(first, first + len(run))) for run in runs
    ):
        return False
    add_relation(guess, Relation(Expression(first), "<=", variable.quantity))
    add_relation(guess, Relation(variable.quantity, "<", items + first))
    return make_distinct(variable)


def _is_harmless(sentence: Sentence) -> bool:
    """It allows something, or it bounds the answer, which no small input comes near."""
    is_promise = sentence.says(f"(?<!not )(?<!не )({_GUARANTEE})")
    permits = sentence.says(_PERMITS) and not (
        is_promise or sentence.says(f"{_DENIES}|{CONNECTED}")
    )
    return permits or sentence.says(_ABOUT_ANSWER_SIZE)


def _take_hints(guess: Guess, sentence: Sentence, own: list[Variable]) -> None:
    """The story may say what the section on the input takes for granted."""
    listed = [variable for variable in guess if variable.is_listed]
    if sentence.says(_PERMUTATION):
        for variable in listed:
            make_permutation(guess, variable)
    for variable in (variable for variable in own if variable.is_listed):
        if sentence.says(r"distinct|различн") and sentence.says(r"given|дан[аоы]?\b"):
            make_distinct(variable)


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
        self._own = own
        self._has_parents = has_parents
        choices = (own, recent, [one for one in guess if not one.is_named], guess)
        listed = ([one for one in variables if one.is_listed] for variables in choices)
        self._lists = next(filter(None, listed), [])

    def is_explained(self) -> bool:
        sentence, rest = self._sentence, self._sentence.prose
        for pattern in self._adopt_rules():
            rest = re.sub(pattern, "¤", rest, flags=re.IGNORECASE)
        if re.search(_TELLING, rest, re.IGNORECASE):
            return False
        introduces_a_list = len(rest.split()) <= _FEW_WORDS
        return "¤" in rest or introduces_a_list or not sentence.says(_GUARANTEE)

    def _adopt_rules(self) -> Iterator[str]:
        """Yields the pattern of the words that each adopted rule explains."""
        yield from self._explain_graph()
        rules: dict[str, Callable[[], bool]] = {
            _PERMUTATION: self._adopt_permutation,
            _SORTED: self._adopt_order,
            _DISTINCT: self._adopt_distinct,
            _PARITY: self._adopt_parity,
        }
        for pattern, adopt in rules.items():
            if self._sentence.says(pattern) and adopt():
                yield pattern
        words = [variable for variable in self._guess if variable.is_word]
        if words and self._sentence.says(r"consist|contains? only|состо\w+|содерж\w+ только"):
            yield r"consist\w*|contains? only|состо\w+|содерж\w+ только"
        if any(variable.letter_counts for variable in words):
            yield r"exactly (one|two|once)|ровно (один|одн\w+|дв\w+)"
        yield r"always (have|holds?)"
        yield r"(exactly|ровно) \w+ (?=lines|integers|numbers|characters|letters|строк|чис|символ|цел)"

    def _explain_graph(self) -> Iterator[str]:
        if self._has_parents:
            yield rf"{_TREE}|parent|\bchild\w*|родител\w+|предок"
        for _, rules, is_tree in self._guess.graphs.values():
            if is_tree:
                yield rf"{_TREE}|exactly one|unique\w*|\bno\b|ровно од\w+|единствен\w+|parent|child"
            if is_tree or (rules.connected and not self._sentence.says("strongly|сильно")):
                yield f"{CONNECTED}|at least one|always"
            if rules.acyclic:
                yield ACYCLIC
            if not (rules.loops and rules.repeats) and self._sentence.says(
                f"{_SIMPLE}|pair|пар[уы]"
            ):
                yield rf"{_SIMPLE}|{_DISTINCT}|{CONNECTED}|\bno\b|никак\w+"

    def _adopt_permutation(self) -> bool:
        return any([make_permutation(self._guess, variable) for variable in self._lists])

    def _adopt_order(self) -> bool:
        is_falling = self._sentence.says(
            r"non-?increasing|(?<!non)(?<!non-)decreasing|descending|(?<!не)убыва|невозраста"
        )
        is_strict = not self._sentence.says(r"non-?(in|de)creasing|неубыва|невозраста")
        for variable in self._lists:
            if variable.rows not in self._guess.graphs and make_sorted(
                variable, DOWN if is_falling else UP
            ):
                if is_strict:
                    make_distinct(variable)
                return True
        return False

    def _adopt_distinct(self) -> bool:
        """Makes distinct all that the sentence may mean, as far as the samples keep that."""
        guess, sentence = self._guess, self._sentence
        if sentence.says(r"\bsame\b|одинаков|совпада") and not sentence.says(rf"{_DENIES}|\bне\b"):
            return not sentence.says(_GUARANTEE)
        singles = [variable for variable in self._own if variable not in guess.sizes]
        adopted = [
            add_relation(guess, Relation(named(left.name), "!=", named(right.name)))
            for left, right in combinations(singles, 2)
            if not (left.field.count or right.field.count)
            and left.highs == right.highs
            and not sentence.says("point|точ[ке]|coordinat|координат")
        ]
        for variable in self._lists:
            is_end = variable.rows and variable in guess.list_columns(variable.rows)[:2]
            if variable.rows in guess.graphs and sentence.says(_WEIGHT):
                adopted.append(not is_end and make_distinct(variable))
            elif variable.rows in guess.graphs:
                rules = guess.graphs[variable.rows].rules
                adopted.append(not (rules.loops and rules.repeats))
            elif variable.rows and sentence.says(_MANY_COLUMNS) and self._adopt_key(variable):
                adopted.append(True)
            else:
                adopted.append(make_distinct(variable))
        return any(adopted)

    def _adopt_key(self, variable: Variable) -> bool:
        """Points differ in their first two columns, whatever else a row holds."""
        assert variable.rows
        columns = [one for one in self._guess.list_columns(variable.rows) if not one.field.count]
        for key in (columns[:2], columns):
            runs = zip(*(column.list_runs() for column in key), strict=True)
            if len(key) > 1 and all(
                len(set(zip(*run, strict=True))) == len(run[0]) for run in runs
            ):
                self._guess.keys[variable.rows] = key
                return True
        return False

    def _adopt_parity(self) -> bool:
        remainder = Expression(int(self._sentence.says(r"\bodd\b|неч[её]тн")))
        halved = (call("%", one.quantity, Expression(2)) for one in self._own if not one.is_listed)
        return any([add_relation(self._guess, Relation(one, "==", remainder)) for one in halved])
