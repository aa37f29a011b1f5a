"""Gathers the names that a statement gives the input's values, and what it says of them."""

import re

from judge.errors import UsageError
from judge.guess import wording
from judge.guess.expressions import Expression
from judge.guess.statement.formulas import Formula, find_formulas, split_name
from judge.guess.statement.markup import make_plain
from judge.guess.statement.names import Names
from judge.guess.statement.parsed import Mention, ParsedStatement, Sentence
from judge.guess.statement.phrases import rewrite_phrases
from judge.guess.statement.sections import Section, split_sentences

_MAX_CHARACTERS = 50_000
_CONTEXT = 60
"""So many characters on either side of a name tell what it is."""


def parse_statement(text: str) -> ParsedStatement:
    """Raises UsageError if it is too long."""
    if len(plain := make_plain(text)) > _MAX_CHARACTERS:
        raise UsageError(f"the statement has more than {_MAX_CHARACTERS:,} characters of text")
    sentences = (Sentence(section, sentence) for section, sentence in split_sentences(plain))
    statement = ParsedStatement([one for one in sentences if one.section is not Section.OTHER])
    reader = _StatementReader(statement)
    for sentence in statement.sentences:
        reader.read(sentence)
    return statement


class _StatementReader:
    def __init__(self, statement: ParsedStatement) -> None:
        self._statement = statement
        self._names = Names(" ".join(sentence.text for sentence in statement.list_about_input()))

    def read(self, sentence: Sentence) -> None:
        text = rewrite_phrases(sentence.text)
        formulas = find_formulas(text, self._names.words)
        if sentence.section is Section.INPUT:
            self._names.rename_reused(sentence.text, formulas)
        pieces, end = [], 0
        for formula in formulas:
            for relation in formula.list_relations():
                sentence.relations += self._names.resolve_relation(relation, formula.has_ellipsis)
            for subject in formula.subjects:
                self._read_subject(sentence, subject, formula, text)
            if formula.operators:
                pieces.append(text[end : formula.start])
                end = formula.end
        sentence.prose = "¤".join([*pieces, text[end:]])

    def _read_subject(
        self, sentence: Sentence, subject: Expression, formula: Formula, text: str
    ) -> None:
        statement, expression = self._statement, self._names.resolve(subject)
        names = list(filter(self._names.is_of_a_value, expression.names))
        sentence.names += names
        if not formula.operators:
            sentence.expressions.append(expression)
        if not sentence.is_about_input:
            return
        before = text[max(0, formula.start - _CONTEXT) : formula.start]
        after = text[formula.end : formula.end + _CONTEXT]
        is_length = bool(re.search(f"({wording.LENGTH_CALLED})$", before))
        is_known = bool(names) and all(name in statement.order for name in names)
        for name in names:
            mention = statement.mentions.setdefault(name, Mention(name))
            mention.is_indexed |= self._names.is_item(subject.name)
            mention.is_word |= bool(re.search(f"({wording.WORD_CALLED})$", before))
            mention.is_length |= is_length or bool(re.match(wording.LETTERS_COUNTED, after))
            if sentence.section is Section.INPUT and name not in statement.order:
                statement.order.append(name)
        if sentence.section is not Section.INPUT or formula.operators:
            return
        if any("_" in name for name in subject.names):
            self._note_last_item(subject.name)
        elif is_known and (is_length or re.match(wording.ANYTHING_COUNTED, after)):
            statement.counts.append(expression)
        if re.match(wording.LINES_COUNTED, after):
            statement.line_counts.add(expression)
        elif re.match(wording.NUMBERS_COUNTED, after):
            statement.item_counts.add(expression)

    def _note_last_item(self, name: str) -> None:
        """The n counts in `a_1, ..., a_n`."""
        statement, first = self._statement, self._names.find_first_index(name)
        last = find_formulas(split_name(name)[1].split(",")[-1], ())
        if first is None or len(last) != 1:
            return
        count = self._names.resolve(last[0].lists[0][0]) + (1 - first)
        if count.names and all(one in statement.order for one in count.names):
            statement.counts.append(count)
            if mention := statement.mentions.get(self._names.resolve_name(name)):
                mention.first_index, mention.count = first, count
