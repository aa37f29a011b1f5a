"""Adds many tests at once. Each group gets a folder of them, and one line in the spec."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.errors import UsageError, suggest_spelling
from judge.files.compression import locate_test_file
from judge.files.destinations import make_folder, make_writable_folder, require_writable
from judge.files.writing import write_test
from judge.model import Case, Problem
from judge.problems.native.listing import find_test_lists, list_test
from judge.problems.native.saving import find_patterns, is_saved, open_spec, require_savable
from judge.problems.native.spec_text import SpecText
from judge.problems.samples import is_sample
from judge.store import Store, digest_of

_FOLDER = "hardened"
_COMMENT = "made by judge harden"
_MAX_PLAIN_BYTES = 64 << 10
_MAX_FOLDER_LENGTH = 40
_LIKELY_NAMES = ("01-test-1a2b3c4d.in", "01-test-1a2b3c4d.in.gz")


def require_room(problem: Problem, groups: Sequence[str]) -> None:
    """Raises what `save_tests` would, as far as that can be told without the tests' names."""
    require_savable(problem)
    folders = {group: _locate_folder(problem, group) for group in groups}
    _plan(problem, {group: [folders[group] / name for name in _LIKELY_NAMES] for group in groups})


def save_tests(
    store: Store, problem: Problem, cases: Mapping[str, Sequence[Case]]
) -> dict[str, list[Path]]:
    """Returns the paths of each group's inputs. A problem without groups has one, called "".

    All that can be refused comes first, and the spec names the files only once they are whole.
    """
    require_savable(problem)
    paths = {
        group: [_locate_input(store, problem, group, case) for case in cases[group]]
        for group in cases
    }
    spec = _plan(problem, paths)
    new = {
        path: case
        for group in cases
        for path, case in zip(paths[group], cases[group], strict=True)
        if not is_saved(path, store.read(case.input))
    }
    for path, case in new.items():
        make_folder(path.parent)
        write_test(path, store.read(case.input), store.read(case.answer))
    if spec:
        spec.write()
    return paths


def _locate_folder(problem: Problem, group: str) -> Path:
    if not problem.is_native:
        return Path(problem.path, problem.test_folders[0])
    name = re.sub(r"[^A-Za-z0-9_-]", "_", group)[:_MAX_FOLDER_LENGTH]
    # Patterns match in any letter case, and a folder called samples would publish its tests.
    is_shared = sum(other.name.lower() == name.lower() for other in problem.groups) > 1
    if name != group or is_shared or is_sample(f"{name}/test"):
        name += f"-{digest_of(os.fsencode(group))[:8]}"
    return Path(problem.path, _FOLDER, name)


def _locate_input(store: Store, problem: Problem, group: str, case: Case) -> Path:
    """A test that is there keeps its form. Other judges read a package, so that stays plain."""
    plain = _locate_folder(problem, group) / f"{case.test.name}.in"
    if os.path.lexists(found := locate_test_file(plain)):
        return found
    is_large = max(store.size(case.input), store.size(case.answer)) > _MAX_PLAIN_BYTES
    return Path(f"{plain}.gz") if is_large and problem.is_native else plain


def _plan(problem: Problem, inputs: Mapping[str, Sequence[Path]]) -> SpecText | None:
    """Raises if the inputs cannot be added. Returns the spec's new text, if it has to change."""
    folders = {group: paths[0].parent for group, paths in inputs.items() if paths}
    for folder in folders.values():
        make_writable_folder(next(filter(os.path.lexists, (folder, *folder.parents))))
    if not (spec := open_spec(problem)):
        return None
    source, tree = spec.source, spec.parse()
    groups = find_test_lists(tree)
    for group, folder in folders.items():
        if group not in groups:
            raise UsageError(
                f"{problem.id} has no group {group}", hint=suggest_spelling(group, groups)
            )
        relative = folder.relative_to(problem.path).as_posix()
        unlisted = set(inputs[group])
        for input in inputs[group]:
            for pattern in find_patterns(problem, tree, input):
                if pattern.group != group:
                    fault = f"of the group {pattern.group} would take them in"
                elif not pattern.finds_answer:
                    fault = "would take them in, and look elsewhere for their answers"
                else:
                    unlisted.discard(input)
                    continue
                raise UsageError(
                    f"new tests cannot be saved: the pattern {pattern.text} {fault}",
                    pattern.place,
                    f"narrow that pattern, so that it matches nothing in {relative}/",
                )
        if unlisted:
            list_test(spec, group, f"{relative}/*.in", _COMMENT)
    if spec.source == source:
        return None
    require_writable(spec.path)
    return spec
