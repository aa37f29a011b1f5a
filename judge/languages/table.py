"""The table of languages: ours, with a workspace's languages.yaml laid over it."""

import re
import shlex
import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import msgspec

from judge.errors import UsageError, suggest_spelling
from judge.files import yamltree
from judge.files.reading import find, parse_yaml, read_yaml
from judge.languages.probing import probe
from judge.model import Language, Result
from judge.store import Store, key_of

Fields = dict[str, Any]

_FIELDS = [field for field in Language.__struct_fields__ if field != "id"]
_ONCE_UNKNOWN = ("cpp17", "cpp20", "cpp23", "csharp", "kotlin")
"""A workspace that defined one of these before we did gets just what it defined."""


class _Table(Result, frozen=True):
    fields: dict[str, Fields]


class Languages:
    def __init__(self, store: Store, workspace: Path) -> None:
        text = Path(__file__).with_name("languages.yaml").read_text("utf-8")
        # Remembered, because loading the YAML parser is a tenth of an unchanged run.
        table = store.remember(
            key_of("languages", text), _Table, lambda: _Table(parse_yaml(text, "").to_python())
        ).fields
        own = find(workspace, "languages.yaml", "languages.yml")
        nodes = read_yaml(own, "").fields("languages.yaml") if own else {}
        self._by_id: dict[str, Language] = {}
        for id in table | nodes:
            fields = self._inherit(_for_this_machine(table[id])) if id in table else {}
            if id in nodes:
                self._by_id[id] = _apply_changes(id, fields, nodes[id], list(table))
            else:
                self._by_id[id] = msgspec.convert({**fields, "id": id}, Language, strict=False)
        # The workspace's come first, so that they can take over an extension.
        self._by_id = {id: self._by_id[id] for id in nodes} | self._by_id
        self.names = {id: language.name for id, language in self._by_id.items()}

    def _inherit(self, fields: Fields) -> Fields:
        """A variant has all of its base language, with the workspace's changes to that."""
        if "variant_of" not in fields:
            return fields
        return msgspec.structs.asdict(self._by_id[fields["variant_of"]]) | fields

    def __iter__(self) -> Iterator[Language]:
        return iter(self._by_id.values())

    def __getitem__(self, id: str) -> Language:
        if id not in self._by_id:
            by_extension = self.of_file(f"source.{id}")
            hint = suggest_spelling(by_extension.id if by_extension else id, self._by_id)
            raise UsageError(f"unknown language {id}", hint=hint)
        return self._by_id[id]

    def of_file(self, name: str) -> Language | None:
        suffix = extension(name)
        claimants = [language for language in self if suffix in language.extensions]
        return min(claimants, key=lambda language: bool(language.variant_of), default=None)


def extension(name: str) -> str:
    """Returns the extension in lower case, and without the .txt that Notepad adds."""
    return PurePath(name.strip().lower().removesuffix(".txt")).suffix.strip()


def _for_this_machine(fields: Fields) -> Fields:
    """A language's `otherwise` is a second toolchain, for a machine that has only that one."""
    fields = dict(fields)
    other: Fields = fields.pop("otherwise", {})
    if other and not shutil.which(fields["home"]) and shutil.which(other["compile"].split()[0]):
        return fields | other
    return fields


def _apply_changes(id: str, fields: Fields, node: yamltree.Node, known_ids: list[str]) -> Language:
    own = {
        key: "" if child.value is None else child.to_python()
        for key, child in node.fields(id, _FIELDS).items()
    }
    if not fields and "extensions" not in own:
        hint = suggest_spelling(id.replace("+", "p"), known_ids)
        raise UsageError(f"the new language {id} has no extensions", node.key_place, hint)
    if not fields or (id in _ONCE_UNKNOWN and own.keys() >= {"extensions", "run"}):
        fields = {"name": id}
    if isinstance(own.get("env"), dict):
        own["env"] = fields.get("env", {}) | own["env"]
    if not fields.get("variant_of") and ("compile" in own or "-std=" in str(own.get("flags"))):
        fields = fields | {"standards": {}}  # the workspace has made that choice itself
    try:
        language = msgspec.convert({**fields, **own, "id": id}, Language, strict=False)
        for field in ("out_of_memory", "shebang", "main", "imports", "declares"):
            re.compile(getattr(language, field))
        for command in (language.compile, language.flags, language.locate):
            shlex.split(command)
        if checks := language.debug:
            if not checks.flags:
                raise ValueError("debug.flags is empty")
            for command in (*checks.flags, checks.wrapper):
                shlex.split(command)
        if not shlex.split(language.run):
            raise ValueError("run is empty")
    except (ValueError, msgspec.ValidationError, re.error) as error:
        raise UsageError(f"the language {id}: {error}", node.key_place) from None
    extensions = tuple(f".{suffix.lower().lstrip('.')}" for suffix in language.extensions)
    return msgspec.structs.replace(language, extensions=extensions)


def is_installed(language: Language) -> bool:
    """Looks only at PATH. Whether the toolchain works is for a real run to tell."""
    first = language.home or shlex.split(language.compile or language.run)[0]
    return first.startswith(("{", "./")) or _is_on_path(first)


@cache
def _is_on_path(names: str) -> bool:
    found = next(filter(None, map(shutil.which, names.split("|"))), "")
    if "/shims/" in found:  # a version manager has these for versions that are not switched on
        return not probe([found, "--version"]).returncode
    return bool(found)
