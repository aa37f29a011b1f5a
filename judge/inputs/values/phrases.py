"""Plants the words that a solution looks for, and near misses of them, in a generated word."""

from random import Random

_EDITS = (0, 0, 0, 1, 1, 2)


def plant_phrase(word: str, phrase: str, rng: Random, may_resize: bool) -> str:
    """It takes the word's place, or stands at one of its ends or inside it."""
    for _ in range(rng.choice(_EDITS)):
        phrase = _misspell(phrase, word, rng)
    if may_resize and (len(word) <= len(phrase) or (len(word) < 100 and rng.random() < 0.4)):
        return phrase
    phrase = phrase[: len(word)]
    room = len(word) - len(phrase)
    start = rng.choice((0, room, rng.randint(0, room)))
    return word[:start] + phrase + word[start + len(phrase) :]


def _misspell(phrase: str, letters: str, rng: Random) -> str:
    at, letter = rng.randrange(len(phrase)), rng.choice(letters or phrase)
    before, after = phrase[:at], phrase[at:]
    dropped, replaced = before + after[1:], before + letter + after[1:]
    added, swapped = before + letter + after, before + after[:2][::-1] + after[2:]
    return rng.choice((dropped, replaced, added, swapped)) or phrase
