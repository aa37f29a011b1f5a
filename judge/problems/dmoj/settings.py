"""Reads init.yml's settings, which each case inherits from its batch and from the problem."""

from judge.files.yamltree import Node
from judge.problems.package import Package, read_fields

_CASE_KEYS = (
    *("in", "out", "points", "checker", "generator", "generator_args", "binary_data"),
    *("output_limit_length", "batched", "dependencies", "symlinks"),
)
_PROBLEM_KEYS = (
    *("archive", "test_cases", "pretest_test_cases", "interactive", "signature_grader"),
    *("unbuffered", "file_io"),
)
_HARMLESS_KEYS = ("output_prefix_length", "wall_time_factor", "hints", "short_circuit", "meta")
_UNSUPPORTED = {
    "custom_judge": "a grader that runs inside DMOJ (custom_judge)",
    "generator_in": "giving a generator a file to read (generator_in)",
}


def read_settings(package: Package, node: Node, is_top: bool = False) -> dict[str, Node]:
    """DMOJ takes a dash for an underscore, and runs the value of a key that ends with a plus."""
    fields = read_fields(node, "init.yml" if is_top else "a case")
    settings = {key.replace("-", "_"): value for key, value in fields.items()}
    for key, value in settings.items():
        if key.endswith("+"):
            raise package.refuse(f"a value that Python computes ({key})", value.key_place)
        if key in _UNSUPPORTED and value.value:
            raise package.refuse(_UNSUPPORTED[key], value.key_place)
    known = (*_CASE_KEYS, *_PROBLEM_KEYS) if is_top else _CASE_KEYS
    harmless = (*_HARMLESS_KEYS, *_UNSUPPORTED)
    package.check_keys(settings, known, harmless, is_all_judging=not is_top)
    return settings
