"""Finds a bound that is an earlier integer, as in u <= n, l <= r, or a parent below its index."""

from collections.abc import Mapping, Sequence

from judge.inputs.grammar import INDEX, GrammarField, Repeat, Term, list_fields, list_terms, walk
from judge.inputs.infer.oracle import UNANSWERED, Oracle, are_alike
from judge.inputs.infer.parsing import Token, join_lines, split_runs
from judge.inputs.infer.selection import GrammarFit
from judge.inputs.probe.limits import DOWN, UP

_MAX_TERMS = 5


class Probe:
    """Tries other values in the places of one numeric field."""

    def __init__(self, fit: GrammarFit, field: GrammarField, oracle: Oracle) -> None:
        self.fit = fit
        self.field = field
        self.oracle = oracle
        self.tokens = fit.list_tokens(field)
        self.is_size = field in fit.sizes
        fields = list_fields(fit.grammar)
        self._later = fields[fields.index(field) :]

    def ask(self, token: Token, value: int, context: Mapping[Token, str] | None = None) -> str:
        """Returns the objection to this value. `context` changes earlier tokens too."""
        _, point, digits = token.text.partition(".")
        edits = {**(context or {}), token: f"{value}{point}{'0' * len(digits)}"}
        if edits == {token: token.text}:
            return ""
        if self.is_size or context:
            return self.oracle.ask_resized(edits, self.fit.lengths)
        return self.oracle.ask_edited(edits)

    def looks_back(self, term: Term) -> bool:
        """Tells whether the term is about the row before."""
        return any(field in self._later for field in term.fields)


def list_possible_terms(probe: Probe, direction: int) -> list[Term]:
    """Returns the terms that no known value goes past."""
    scope = max((token.scope for token in probe.tokens), key=len)
    integers = list(filter(probe.fit.is_integer, scope))
    if _has_counted_place(probe):
        integers.append(INDEX)
    terms = list(list_terms(integers))
    if direction == DOWN:
        terms = [term for term in terms if term.formula == "{0}"]
        if any(token.value < 0 for token in probe.tokens):
            terms += [Term("-{0}", (field,)) for field in integers]
    possible = []
    for term in terms:
        looks_back = probe.looks_back(term)
        if term.formula != "{0}" and (looks_back or INDEX in term.fields):
            continue
        if looks_back and (direction == UP or term.offset < 0 or probe.field.count):
            continue
        limits = ((term.evaluate(token.scope), token.value) for token in probe.tokens)
        if all(
            looks_back if limit is None else (limit - value) * direction >= 0
            for limit, value in limits
        ):
            possible.append(term)
    return possible


def _has_counted_place(probe: Probe) -> bool:
    repeats = (node for node in walk(probe.fit.grammar) if isinstance(node, Repeat))
    rows = (repeat.row for repeat in repeats if isinstance(repeat.count, Term))
    return bool(probe.field.count) or any(row and probe.field in row.fields for row in rows)


def confirm_term(probe: Probe, terms: Sequence[Term], direction: int) -> Term | None:
    """Returns the first of the terms that the validator holds the field to."""
    for term in terms[:_MAX_TERMS]:
        if not _is_order_free(probe, term) and _is_bound(probe, term, direction):
            return term
    return None


def _is_order_free(probe: Probe, term: Term) -> bool:
    """Samples are often in order by chance. One reordering that is accepted shows this."""
    if INDEX in term.fields or probe.looks_back(term):
        run = max(split_runs(probe.tokens), key=lambda run: min(len(run), 10))
        if probe.field.count:
            texts = [token.text for token in reversed(run)]
            return not probe.oracle.ask_edited(dict(zip(run, texts, strict=True)))
        lines, start, end = run[0].example.lines, run[0].line, run[-1].line + 1
        reordered = [*lines[:start], *reversed(lines[start:end]), *lines[end:]]
        return not probe.oracle.ask(join_lines(reordered))
    if term.formula != "{0}" or probe.field.count or probe.is_size:
        return False
    token = max(probe.tokens, key=lambda token: abs(token.value - token.scope[term.fields[0]]))
    other = token.find_earlier(term.fields[0])
    if other.line != token.line or abs(other.value - token.value) <= abs(term.offset):
        return False
    return not probe.oracle.ask_edited({token: other.text, other: token.text})


def _is_bound(probe: Probe, term: Term, direction: int) -> bool:
    """Checks that the validator's answer changes just past the term, for two of its values."""
    chosen: dict[int, Token] = {}
    # The nearest value moves least. But a size that is far off shows what mere resizing breaks.
    order = -direction if probe.is_size else direction
    for token in sorted(probe.tokens, key=lambda token: token.value * order):
        if (limit := term.evaluate(token.scope)) is not None:
            chosen[limit] = token
    limits = sorted(chosen, reverse=True)[:2]
    if limits in ([], [0], [1]):  # these are more likely constants
        return False
    for limit in limits:
        token, past = chosen[limit], limit + direction
        objection = probe.ask(token, past)
        if objection in ("", UNANSWERED):
            return False
        if are_alike(objection, probe.ask(token, limit), (past, limit)):
            return False
    # One step past may break some other rule by chance, but a bound holds farther out too.
    if not are_alike(objection, probe.ask(token, past + direction), (past, past + direction)):
        return False
    if len(limits) > 1 or INDEX in term.fields or probe.looks_back(term):
        return True
    # The term may only happen to equal a constant bound. If so, moving it changes nothing.
    other = token.find_earlier(term.fields[0])
    step = -direction if term.formula == "-{0}" else direction
    moved = {other: str(int(other.text) + step)}
    if not probe.oracle.gives_reasons and probe.oracle.ask_resized(moved, probe.fit.lengths):
        return True
    return probe.ask(token, past, moved) != objection
