"""Names the font that would draw the characters that the installed ones lack."""

import unicodedata

_CJK = "Noto Sans CJK (Debian and Ubuntu: apt install fonts-noto-cjk)"
_EMOJI = "Noto Color Emoji (Debian and Ubuntu: apt install fonts-noto-color-emoji)"
_OTHER = "the Noto fonts (Debian and Ubuntu: apt install fonts-noto-core)"
_CJK_NAMES = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "BOPOMOFO")
_CJK_PUNCTUATION = range(0x3000, 0x3040)
_EMOJI_BLOCKS = range(0x1F000, 0x1FB00)
_QUOTED_CHARACTERS = 8


def describe_missing_fonts(undrawn: list[str]) -> list[str]:
    by_font: dict[str, str] = {}
    for character in undrawn:
        font = _choose_font(character)
        by_font[font] = by_font.get(font, "") + character
    return [
        f"no installed font has {' '.join(characters[:_QUOTED_CHARACTERS])}"
        f"{' and others' if len(characters) > _QUOTED_CHARACTERS else ''}, "
        f"so the PDF shows boxes; install {font}"
        for font, characters in by_font.items()
    ]


def _choose_font(character: str) -> str:
    if unicodedata.name(character, "").startswith(_CJK_NAMES) or ord(character) in _CJK_PUNCTUATION:
        return _CJK
    return _EMOJI if ord(character) in _EMOJI_BLOCKS else _OTHER
