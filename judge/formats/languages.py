"""The table of languages: ours, with a workspace's languages.yaml laid over it."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import msgspec

from judge.errors import UsageError, nearest
from judge.formats import yamltree
from judge.formats.files import find, parse_yaml, read_yaml
from judge.model import Language, Result
from judge.store import Store, key_of

_FIELDS = [field for field in Language.__struct_fields__ if field != "id"]


class _Table(Result, frozen=True):
    fields: dict[str, dict[str, Any]]


class Languages:
    def __init__(self, store: Store, workspace: Path) -> None:
        text = Path(__file__).with_name("languages.yaml").read_text("utf-8")
        # Remembered, because loading the YAML parser is a tenth of an unchanged run.
        table = store.remember(
            key_of("languages", text), _Table, lambda: _Table(parse_yaml(text, "").plain())
        ).fields
        self._by_id = {
            id: msgspec.convert({"id": id, **fields}, Language, strict=False)
            for id, fields in table.items()
        }
        if own := find(workspace, "languages.yaml", "languages.yml"):
            nodes = read_yaml(store, own).fields("languages.yaml")
            for id, node in nodes.items():
                if id not in table and "extensions" not in node.fields(id):
                    hint = nearest(id.replace("+", "p"), table)
                    raise UsageError(
                        f"the new language {id} has no extensions", node.key_place, hint
                    )
            changed = {
                id: _changed(id, table.get(id, {"name": id}), node) for id, node in nodes.items()
            }
            # The workspace's come first, so that they can take over an extension.
            self._by_id = changed | self._by_id | changed

    def __iter__(self) -> Iterator[Language]:
        return iter(self._by_id.values())

    def __getitem__(self, id: str) -> Language:
        if id not in self._by_id:
            raise UsageError(f"unknown language {id}", hint=nearest(id, self._by_id))
        return self._by_id[id]

    def of_file(self, name: str) -> Language | None:
        suffix = extension(name)
        return next((language for language in self if suffix in language.extensions), None)

    def of_script(self, first_line: str, default: Language) -> Language:
        named = (
            each for each in self if each.shebang and re.match(f"#!.*{each.shebang}", first_line)
        )
        return next(named, default)


def extension(name: str) -> str:
    """In lower case, and without the .txt that Notepad adds."""
    return PurePath(name.strip().lower().removesuffix(".txt")).suffix.strip()


def _changed(id: str, fields: dict[str, object], node: yamltree.Node) -> Language:
    own = {
        key: "" if child.value is None else child.plain()
        for key, child in node.fields(id, _FIELDS).items()
    }
    try:
        language = msgspec.convert({"id": id, **fields, **own}, Language, strict=False)
        for pattern in (language.out_of_memory, language.shebang, language.main, language.imports):
            re.compile(pattern)
        for command in (language.compile, language.flags, language.locate):
            shlex.split(command)
        if not shlex.split(language.run):
            raise ValueError("run is empty")
    except (ValueError, msgspec.ValidationError, re.error) as error:
        raise UsageError(f"the language {id}: {error}", node.key_place) from None
    extensions = tuple(f".{each.lower().lstrip('.')}" for each in language.extensions)
    return msgspec.structs.replace(language, extensions=extensions)


def is_installed(language: Language) -> bool:
    """A quick look at PATH. Whether it works is for a real run to tell."""
    first = shlex.split(language.compile or language.run)[0]
    return first.startswith(("{", "./")) or _is_on_path(first)


@cache
def _is_on_path(names: str) -> bool:
    found = next(filter(None, map(shutil.which, names.split("|"))), "")
    if "/shims/" in found:  # a version manager has these for versions that are not switched on
        return not subprocess.run([found, "--version"], capture_output=True).returncode
    return bool(found)
