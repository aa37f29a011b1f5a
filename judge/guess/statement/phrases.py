"""Rewrites as formulas the bounds that a statement gives in words."""

import re

from judge.guess.statement.formulas import NAME, UNNAMED

_OPERAND = rf"(?:[0-9]+(?:\.[0-9]+)?(?:e[0-9]+)?|\|?(?=[A-Za-z](?![A-Za-z])){NAME}\|?)"
_TERM = rf"-?\s?{_OPERAND}(?:\s?\^\s?(?:\{{\w+\}}|\w+))?"
_VALUE = rf"{_TERM}(?:\s?[-+*]?\s?(?<![\w}}] ){_TERM}|\s[-+*]\s?{_TERM}){{0,4}}"
_NUMBER = rf"(?=-?\s?[0-9]){_VALUE}"
_AT_MOST = (
    r"(?:not|n't|never) (?:to )?exceeds?(?:ing)?|at most|up to|less than or equal to"
    r"|(?:no|not|n't)(?: be)? (?:more|greater|larger|longer|bigger) than"
    r"|no \w+ \w+ (?:more|greater|larger|longer) than"
    r"|не (?:превосход|превыша|превыс|превзойд|бол|длинн)\w+(?: чем)?"
)
_AT_LEAST = (
    r"at least|(?:no|not) (?:less|fewer|smaller) than|greater than or equal to|не мен\w+(?: чем)?"
)
_WITHIN = rf"(\1 <= {UNNAMED} <= \2)"
_ABSOLUTE = r"( по модулю| по абсолютн\w+ \w+)?"
_PAIR = r"[({] ?(\w_\{[i-l]\}, ?\w_\{[i-l]\}) ?[)}]"
_NAMES = rf"(?<![<=])(?<![<=] )\b{NAME}(?:, ?{NAME}){{0,5}}"


def _spell_digits(found: re.Match[str]) -> str:
    """Spells {-1, 1} as a range with a hole in it."""
    names, digits = found[1], [int(digit) for digit in re.findall("-?[0-9]", found[2])]
    holes = (value for value in range(min(digits), max(digits)) if value not in digits)
    whole = f"{min(digits)} <= {names} <= {max(digits)}"
    return "; ".join([whole, *(f"{names} != {hole}" for hole in holes)])


def _quote_letters(found: re.Match[str]) -> str:
    letters = re.findall(r"[^\s,']", found[1])
    if any(map(str.isdigit, letters)):
        return found[0]
    return "consists of " + ", ".join(f"'{letter}'" for letter in letters)


_REWRITES = (
    (r"\ba ?- ?z\b|'a' ?(?:-|to|…|до) ?'z'", "lowercase letters"),
    (r"\bA ?- ?Z\b|'A' ?(?:-|to|…|до) ?'Z'", "uppercase letters"),
    (rf"{_PAIR} ?!= ?{_PAIR}", r"the pairs \1 are distinct"),
    (r"∑\s*(?:[_^]\s*(?:\{[^{}]{0,30}\}|\w)\s*)+\*?", "∑"),
    (rf"({_NAMES}) ?∈ ?\[({_VALUE}) ?[,;] ?({_VALUE})\]", r"\2 <= \1 <= \3"),
    (rf"({_NAMES}) ?∈ ?[({{] ?({_VALUE}),[0-9, ]*… ?, ?({_VALUE}) ?[)}}]", r"\2 <= \1 <= \3"),
    (rf"({_NAMES}) ?∈ ?[({{]((?: ?-?[0-9],?){{2,10}}) ?[)}}]", _spell_digits),
    (r"∈ ?[({]((?:'?[^\s,']'?, ?){1,25}'?[^\s,']'?) ?[)}]", _quote_letters),
    (rf"(?i)\b(?:range|interval|диапазоне|отрезке) \[({_NUMBER}) ?[,;…] ?({_VALUE})\]", _WITHIN),
    (rf"(?i)(?:{_AT_MOST}){_ABSOLUTE} ({_VALUE})", rf"\1 ({UNNAMED} <= \2)"),
    (rf"(?i)\b(?:{_AT_LEAST}) ({_NUMBER})", rf"(\1 <= {UNNAMED})"),
    (r"\bat least ([A-Za-z])(?= and)", rf"(\1 <= {UNNAMED})"),
    (rf"(?i)\b(?:less than|меньше) ({_NUMBER})", rf"({UNNAMED} < \1)"),
)
_BETWEEN = rf"(?i)\b(?:between|from|от) ({_NUMBER}) (?:and|to|through|до) ({_VALUE})"
_NUMBERING = re.compile(r"(?i)numbered|indexed|labell?ed|нумер")


def rewrite_phrases(sentence: str) -> str:
    """In "the cities are numbered from 1 to n", nothing is bounded."""
    sentence = sentence.replace(UNNAMED, "")
    for pattern, replacement in _REWRITES:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence if _NUMBERING.search(sentence) else re.sub(_BETWEEN, _WITHIN, sentence)
