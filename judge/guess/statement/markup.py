"""Makes plain text of a statement in TeX, Markdown or HTML, or of one pasted from a page.

In the result, every formula is spelled alike: `1 <= a_{i} <= 2*10^{5}`.
"""

import html
import re
import unicodedata
from collections.abc import Iterable

_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ"
_GROUP = r"\{((?:[^{}]|\{[^{}]{0,80}\}){0,200})\}"
_MATH = re.compile(r"(?<!\\)(\${1,3})((?:[^$\\]|\\.){1,500}?)\1|\\\((.{1,500}?)\\\)", re.DOTALL)
_MACRO = re.compile(rf"\\(?:(?:re)?newcommand|def)\{{?(\\[A-Za-z]+)\}}? ?{_GROUP}")
_ARTICLE = re.compile(r"\b[aA](?=\s+(?!(?:and|or|is|to|in|of|has|are)\b)[A-Za-z0-9$][a-z0-9$-])")
_ORDINAL = re.compile(r"\b[a-z](?= ?[-']? ?th\b| ?-[а-я]{1,3}\b)")
_TO_FULL_WIDTH = 0xFEE0

_HTML = (
    (r"(?is)<(script|style|annotation|math)\b(?![^<>]*math/tex).*?(</\1>|\Z)", ""),
    (r"(?is)<script[^<>]{0,80}math/tex[^<>]{0,80}>(.{0,500}?)</script>", r"$\1$"),
    (r"(?is)<var>(.{0,500}?)</var>", r"$\1$"),
    (r"(?i)<sup\b[^<>]*>", "^{"),
    (r"(?i)<sub\b[^<>]*>", "_{"),
    (r"(?i)</su[pb]>", "}"),
    (r"(?i)</?(p|div|h[1-6]|li|tr|pre|br|section)\b[^<>]*>", "\n\n"),
    (r"(?i)</?(code|tt)\b[^<>]*>", "'"),
    (r"(?i)</?(?![a-z]\s)[a-z][a-z0-9]*(\s+[\w-]+(=[^<>]*)?)?/?>", ""),
)
_PASTED = (
    (r"(?s)<!--.*?(-->|\Z)", ""),
    (r"(?m)^[ \t]*(//+|/\*+|\*+/|#+|>)(?=\s|$)", ""),  # it may stand in a comment
    (r"(?m)^[ \t]*[-•*][ \t]+", "\n\n"),
    # KaTeX gives each script a line of its own.
    (r"(?<=\b[A-Za-z])(?: \n(\S{1,8})\n\u200b?|\n(\S{1,8})\n\u200b)\n[ \t]+", r"_{\1\2} "),
    (r"(?<![0-9])(10(?= ?\n)|2(?= \n)) ?\n([0-9]{1,2})\n(?=[ \n])", r"\1^{\2}"),
    (f"[{_SUPERSCRIPTS}]+", r"^{\g<0>}"),
    (f"[{_SUBSCRIPTS}]+", r"_{\g<0>}"),
    ("[\u200b\u2061-\u2064]", ""),
)
_TEX = (
    (r"\\InputFile|\\begin\{Input\}", "\n\nInput\n\n"),
    (r"\\OutputFile|\\begin\{Output\}", "\n\nOutput\n\n"),
    (r"\\(Examples?|Notes?|Scoring|Explanations?|begin\{example\w*\})", "\n\nNotes\n\n"),
    (rf"\\(?:(?:sub)*section|paragraph)\*?{_GROUP}", r"\n\n\1\n\n"),
    (r"\\item\b|\\\\", "\n\n"),
    (rf"\\(?:footnote|begin|end|label|includegraphics(?:\[.{{0,80}}?\])?){_GROUP}", " "),
    (rf"\\(?:t|texttt|tt|mathtt)\s*{_GROUP}", r"'\1'"),
    (rf"\\[dt]?frac\s*{_GROUP}\s*{_GROUP}", r"((\1)/(\2))"),
    (rf"\\(?:text\w*|math\w+|emph|operatorname|bf|it|underline)\s*{_GROUP}", r"\1"),
    (r"\\(?:tilde|hat|bar)\s*\{?(\w)\}?", r"\1\1"),
    (r"\\(?:leq?|leqslant|leqq)(?![a-z])", "<="),
    (r"\\(?:geq?|geqslant|geqq)(?![a-z])", ">="),
    (r"\\lt(?![a-z])", "<"),
    (r"\\gt(?![a-z])", ">"),
    (r"\\neq?(?![a-z])|\\not\s*=", "!="),
    (r"\\(?:[lcv]?dots[bc]?)(?![a-z])", "…"),
    (r"\\(?:cdot|times)(?![a-z])", "*"),
    (r"\\(?:[lr]?vert)(?![a-z])", "|"),
    (r"\\in(?![a-z])", "∈"),
    (r"\\sum(?:\\limits)?(?![a-z])", "∑"),
    (r"\\lfloor|\\lbrace|\\\{", "("),
    (r"\\rfloor|\\rbrace|\\\}", ")"),
    (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|noindent|!)(?![a-z])", ""),
    (r"(?<=[0-9])(?:\\[,; ]|\{,\}|~)\s*(?=[0-9]{3})", ""),
    (r"\\[,;: ]|\\q?quad|~", "\xa0"),
    (r"\\ell", "l"),
    (r"\\([#%&_])", r"\1"),
    (r"\\(?=[A-Za-z])", "\xa0"),
)
_SYMBOLS = (
    (r"[≤⩽≦]", "<="),
    (r"[≥⩾≧]", ">="),
    (r"≠|<>|!==", "!="),
    (r"\*\*(?=[0-9])(?<=[0-9]\*\*)", "^"),
    (r"\*\*|__|\{\}|```\w*", ""),
    (r"[⋅·×∙∗]|(?<=[0-9]) ?x ?(?=10)", "*"),
    (r"\"?-{2,3}|—|(?<=\s)–(?=\s+\w\w)", " — "),
    (r"[−–]", "-"),
    ("∣", "|"),
    ("[⁄∕]", "/"),
    ("⌊", "("),
    ("⌋", ")"),
    (r"\.{2,}|\.(?:\s{1,3}\.){2}|[⋯⋮]|(?m:^ ?: ?$)", "…"),
    (r"(?:<<|>>|[`'\"‘’“”«»])+", "'"),
    (r"(?<=[0-9])[, '](?=000\b)", ""),
    (r"(?<![0-9,])([0-9]{1,3})[, ]([0-9]{3})[, ]([0-9]{3})\b", r"\1\2\3"),
    (r"\b([A-Za-z]+)\[(\w{1,3})\]\[(\w{1,3})\]", r"\1_{\2,\3}"),
    (r"\b([A-Za-z]+)\[([\w+ -]{1,7})\]", r"\1_{\2}"),
)
_FLAT_SUBSCRIPTS = (
    (r"\b([A-Za-z])((?:ij|[ij0-9])(?:,[ij0-9]\b)?(?:(?<=i)[+-]1(?=[<>!]))?)(?![\w'{])", r"\1_{\2}"),
    (
        r"\b([A-Za-z])(_\{[^{}]{1,9}\}[\s,<=>+]*…[\s,<=>+]*)\1([A-Za-z0-9](?:,?[a-z0-9])*(?:[+-]1)?)",
        r"\1\2\1_{\3}",
    ),
    (r"_\{_(\w+)\}", r"_{\1}"),
)
_FLAT_POWERS = (
    (r"(?<=of )([nmk])2(?= [a-z])", r"\1/2"),
    (r"(?<![0-9.])10([2-9]|1[0-8])(?![0-9]|\.[0-9])", r"10^{\1}"),
    (r"(?<=<)(\s*)2(3[012]|6[0234])\b|(?<![0-9])2(3[012]|6[034])(?=\s*-\s*1\b)", r"\g<1>2^{\2\3}"),
)


def make_plain(text: str) -> str:
    is_tex = "\\le" in text
    if re.search(r"(?i)</(p|div|span|su[pb]|var|li|body)>", text):
        text = _replace_all(text, _HTML)
    text = html.unescape(text)
    if re.search(r"\\(InputFile|(sub)?section|begin\{(problem|Input))", text):
        text = re.sub(r"(?<!\\)%.*\n?[ \t]*(?!\n)|(?<!\\)%.*", "", text)
    text = _expand_macros(text)
    text = unicodedata.normalize("NFKC", _replace_all(text, _PASTED))
    text = _MATH.sub(_protect_math, text.replace("\0", ""))
    text = re.sub(r"\n\s*\n", "\n\n", re.sub(r"[ \t]+", " ", text))
    text = _replace_all(_ARTICLE.sub(_disguise, text), _TEX)
    text = re.sub(r"\0([^\0]*)\0", _tighten_math, text).replace("\xa0", " ")
    text = _ORDINAL.sub(_disguise, _replace_all(_undouble(text), _SYMBOLS))
    # A page shows 10^5 as 105 once it is pasted. One that has kept a power has kept them all.
    if not (is_tex or re.search(r"[0-9]\s*\^", text)):
        text = _replace_all(text, _FLAT_POWERS)
    return _replace_all(text, _FLAT_SUBSCRIPTS)


def make_readable(plain: str) -> str:
    """Returns a sentence of a plain statement as it is to be quoted."""
    return re.sub(r"(?<=[_^])\{(\w+)\}", r"\1", unicodedata.normalize("NFKC", plain))


def _expand_macros(text: str) -> str:
    """Statements name their bounds, as in `\\newcommand{\\maxn}{100}`."""
    macros = dict(_MACRO.findall(text))
    return re.sub(r"\\[A-Za-z]+", lambda used: macros.get(used[0], used[0]), _MACRO.sub("", text))


def _disguise(found: re.Match[str]) -> str:
    """The article "a" and the i of "i-th" are no names, and in full width pass for none."""
    return chr(ord(found[0]) + _TO_FULL_WIDTH)


def _replace_all(text: str, replacements: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


def _protect_math(found: re.Match[str]) -> str:
    """Marks its ends with zero bytes, until its commands have been replaced."""
    return f"\0{found[2] or found[3]}\0"


def _tighten_math(found: re.Match[str]) -> str:
    """In TeX, `2 n` is a product, and `a_ib_i` has two subscripts of one letter."""
    math = re.sub(r"\s*([_^])\s*", r"\1", found[1])
    math = re.sub(r"([_^])([A-Za-z]|[0-9](?![0-9]))", r"\1{\2}", math)
    math = re.sub(r"(?<=[0-9}]) +(?=[A-Za-z(])|(?<=\b[A-Za-z]) +(?=[A-Za-z]\b|\()", "*", math)
    return math.replace("\n", " ").replace(")**", ")*")


def _undouble(text: str) -> str:
    """Some browsers copy each formula twice, as in `nn (1≤n≤1051≤n≤105)`."""
    if not re.search(r"(?<![0-9])([0-9]≤\S{1,40}?≤\S{1,20}?)\1", text):
        return text
    return re.sub(r"(?<![^\s(])(?![0-9]{3})([^\s]{1,60})\1(?=[\s),.;:-]|$)", r"\1", text)
