"""Flattens the tree of a package's test groups, or refuses it if no flat list scores the same."""

import math
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from judge.errors import suggest_spelling
from judge.files.yamltree import Fields
from judge.model import Group
from judge.problems.icpc.data import DataFolder, ScoreScale
from judge.problems.package import Package, read_fields

_LEGACY_KEYS = {"accept_score", "reject_score", "grader_flags", "range", "grading"}
_MODES = ("sum", "avg", "min", "max")
_LENIENT = {"always_accept", "accept_if_any_accepted"}


def read_groups(
    package: Package, root: DataFolder, kinds: set[str], is_legacy: bool
) -> tuple[tuple[Group, ...], dict[str, ScoreScale]]:
    """Returns the groups, and for each scored test what its validator gives for full marks."""
    if "scoring" not in kinds:
        if any({"accept_score", "max_score"} & folder.settings.keys() for folder, _ in root.walk()):
            package.notes.append(
                "its groups have scores, which need `type: scoring` in problem.yaml"
            )
        return (Group("", root.tests, 100, "pass"),), {}
    has_legacy_keys = any(_LEGACY_KEYS & folder.settings.keys() for folder, _ in root.walk())
    scoring: _LegacyScoring | _CurrentScoring = _CurrentScoring(package)
    if is_legacy or has_legacy_keys:
        scoring = _LegacyScoring(package, has_scores="score" in kinds or not is_legacy)
    return tuple(scoring.read_groups(root)), scoring.scales


class _LegacyScoring:
    """Follows the default grader. As in problemtools, a rejected group keeps its score."""

    def __init__(self, package: Package, has_scores: bool) -> None:
        self.scales: dict[str, ScoreScale] = {}
        self._package = package
        self._has_scores = has_scores
        self._lenient: set[str] = set()

    def read_groups(self, root: DataFolder) -> list[Group]:
        if "ignore_sample" not in root.settings.read_words("grader_flags"):
            return self._flatten(root)
        samples = [
            Group("sample", folder.tests) for folder in root.folders if folder.name == "sample"
        ]
        others = (self._flatten(folder) for folder in root.folders if folder.name != "sample")
        return [*samples, *chain.from_iterable(others)]

    def _flatten(self, folder: DataFolder) -> list[Group]:
        settings, flags = folder.settings, folder.settings.read_words("grader_flags")
        mode = next((flag for flag in reversed(flags) if flag in _MODES), "sum")
        breaks = settings.read_words("on_reject") != ("continue",)
        if settings.read_number("reject_score", 0):
            raise self._package.refuse(
                "a reject_score other than 0", settings["reject_score"].place
            )
        parts = [self._flatten(inner) for inner in folder.folders]
        if loose := tuple(entry for entry in folder.entries if isinstance(entry, str)):
            parts.insert(0, [self._group_tests(folder, loose, mode, breaks)])
        found = list(chain.from_iterable(parts))
        points = {group.points for group in found}
        is_plain = len(points) == 1 or not self._has_scores
        if mode == "min" and is_plain and all(group.scoring == "all" for group in found):
            found = [Group(folder.name or "data", folder.tests, min(points))]
        elif len(parts) > 1:
            is_plain_mean = mode == "avg" and not loose and not breaks
            if mode != "sum" and not is_plain_mean:
                raise self._package.refuse(f"the grader flag {mode} over these groups", folder.path)
            found = list(self._join(parts, len(parts) if mode == "avg" else 1, breaks))
        if _LENIENT.intersection(flags):
            self._lenient.update(group.name for group in found)
        return found

    def _join(self, parts: list[list[Group]], divisor: int, breaks: bool) -> Iterator[Group]:
        """Joins parts. If a rejection ends the judging, each needs earlier ones that can reject."""
        needed: list[str] = []
        for part in parts:
            for group in part:
                yield replace(group, points=group.points / divisor, needs=(*needed, *group.needs))
            if breaks:
                needed += [group.name for group in part if group.name not in self._lenient]

    def _group_tests(
        self, folder: DataFolder, tests: tuple[str, ...], mode: str, breaks: bool
    ) -> Group:
        if len(tests) > 1 and (mode == "max" or (mode == "avg" and breaks)):
            what = "the grader flag max" if mode == "max" else "a mean that stops at a rejection"
            raise self._package.refuse(what, folder.path)
        share = len(tests) if mode == "sum" else 1
        points = folder.settings.read_number("accept_score", 1)
        top = folder.own.read_value("range", _parse_range_maximum, math.inf)
        if self._has_scores and "accept_score" not in folder.settings and math.isfinite(top):
            points = top / share
        self.scales |= dict.fromkeys(tests, ScoreScale(points, is_capped=False))
        name = f"{folder.name}/*" if folder.folders else folder.name
        if mode == "min":
            return Group(name, tests, points)
        return Group(name, tests, points * share, "each", breaks=breaks)


def _parse_range_maximum(text: str) -> float:
    return float(text.rpartition(" ")[2])


class _CurrentScoring:
    """Follows 2025-09, and the draft that has these keys under `scoring:`."""

    def __init__(self, package: Package) -> None:
        self.scales: dict[str, ScoreScale] = {}
        self._package = package

    def read_groups(self, root: DataFolder) -> list[Group]:
        found: dict[str, Group] = {}
        for folder in root.folders:
            if folder.name == "sample":
                found["sample"] = Group("sample", folder.tests)
            else:
                self._add_secret_groups(folder, found)
        return list(found.values())

    def _add_secret_groups(self, secret: DataFolder, found: dict[str, Group]) -> None:
        total, mode = _max_score(secret, 100), _aggregation(secret, "sum")
        parts = [folder for folder in secret.folders if folder.own]
        if not parts or mode == "pass-fail":
            found["secret"] = self._make_group(secret, total, mode, found, ())
            return
        if mode != "sum" or len(parts) < len(secret.entries):
            what = "a minimum over groups" if mode != "sum" else "a mix of groups and other tests"
            raise self._package.refuse(what, secret.path)
        stated = [_max_score(part, math.nan) for part in parts]
        unstated = sum(map(math.isnan, stated))
        remainder = total - math.fsum(maximum for maximum in stated if not math.isnan(maximum))
        default_points = remainder / (unstated or 1) if total < math.inf else total
        for part, maximum in zip(parts, stated, strict=True):
            for inner, _ in part.walk():
                if inner is not part and _scoring_fields(inner):
                    raise self._package.refuse("a group with a score inside another", inner.path)
            points = default_points if math.isnan(maximum) else maximum
            aggregation = _aggregation(part, "min" if "scoring" in part.own else "pass-fail")
            found[part.name] = self._make_group(
                part, points, aggregation, found, _required_groups(secret, found)
            )

    def _make_group(
        self,
        folder: DataFolder,
        maximum: float,
        mode: str,
        earlier: dict[str, Group],
        needs: tuple[str, ...],
    ) -> Group:
        tests, is_capped = folder.tests, maximum < math.inf
        share = len(tests) if mode == "sum" else 1
        points = maximum if is_capped else share
        scale = ScoreScale(points / share, is_capped, "optional" if is_capped else "required")
        if mode == "pass-fail":
            scale = ScoreScale(score_file="forbidden")
        self.scales |= dict.fromkeys(tests, scale)
        needs += _required_groups(folder, earlier)
        return Group(folder.name, tests, points, "each" if mode == "sum" else "all", needs)


def _scoring_fields(folder: DataFolder) -> Fields:
    """Returns a folder's own scoring settings, under the names that the draft has for them."""
    draft = {
        key.replace("-", "_"): node
        for key, node in read_fields(folder.own.get("scoring"), "scoring").items()
    }
    current = {
        "score": "max_score",
        "aggregation": "score_aggregation",
        "require_pass": "require_pass",
    }
    own = {key: folder.own[name] for key, name in current.items() if name in folder.own}
    return Fields(draft | own)


def _max_score(folder: DataFolder, default: float) -> float:
    keys = _scoring_fields(folder)
    if "score" in keys and keys["score"].value == "unbounded":
        return math.inf
    return keys.read_number("score", default)


def _aggregation(folder: DataFolder, default: str) -> str:
    return _scoring_fields(folder).read_choice("aggregation", ("pass-fail", "sum", "min"), default)


def _required_groups(folder: DataFolder, earlier: dict[str, Group]) -> tuple[str, ...]:
    fields, names = _scoring_fields(folder), []
    for word in fields.read_words("require_pass"):
        if known := next((name for name in (word, f"secret/{word}") if name in earlier), None):
            names.append(known)
        elif word != "sample":  # there may be no samples
            hint = suggest_spelling(word, earlier)
            fields["require_pass"].fail(f"{word} is not an earlier group", hint)
    return tuple(names)
