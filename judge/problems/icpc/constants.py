"""The `constants:` of problem.yaml, which stand as `{{name}}` in sources, flags and statements."""

import re

from judge.files.yamltree import Node
from judge.problems.package import read_fields

_PLACEHOLDER = re.compile(rb"\{\{([A-Za-z_]\w*(?:\.\w+)?)\}\}")


def read_constants(node: Node | None) -> dict[str, str]:
    """Returns the texts under `name.variant`. The variant `value` is under `name` too."""
    constants = {}
    for name, child in read_fields(node, "constants").items():
        variants = read_fields(child, name) if isinstance(child.value, dict) else {"value": child}
        for variant, value in variants.items():
            constants[f"{name}.{variant}"] = value.text(name)
            if variant == "value":
                constants[name] = value.text(name)
    return constants


def fill_constants(text: bytes, constants: dict[str, str]) -> bytes:
    def fill(found: re.Match[bytes]) -> bytes:
        return constants.get(found[1].decode(), found[0].decode()).encode()

    return _PLACEHOLDER.sub(fill, text)
