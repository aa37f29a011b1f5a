"""The headings and labels that are added to a statement, in its language."""

import re
from functools import cache
from pathlib import Path

import yaml

Words = dict[str, str]


@cache
def load_words(language: str) -> Words:
    translations = yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes())
    return Words(translations.get(base_language(language), translations["en"]))


def base_language(code: str) -> str:
    """Returns `pt` for `pt-br`, and `en` for what is no language's code."""
    found = re.match(r"[a-z]{2,3}(?![a-z])", code)
    return found[0] if found else "en"
