"""The keys of a package's YAML files, in all versions. Any other is noted or refused."""

from judge.files.yamltree import Fields
from judge.problems.package import Package, read_fields

_METADATA = (
    *("problem_format_version", "type", "limits", "validation", "validator_flags", "grading"),
    *("scoring", "languages", "constants"),
)
_CREDITS = (
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords", "allow_file_writing", "oj_metadata"),
)
_LIMITS = (
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "memory", "output"),
    *("validation_time", "validation_passes"),
)
_OTHER_LIMITS = (
    *("time_safety_margin", "time_for_AC_submissions", "code", "compilation_time"),
    *("compilation_memory", "validation_memory", "validation_output", "generator_time"),
    "visualizer_time",
)
_GRADING = ("objective", "accept_score", "reject_score", "range", "on_reject", "custom_scoring")
_TEST_SETTINGS = (
    *("args", "input_validator_args", "input_validator_flags", "output_validator_args"),
    *("output_validator_flags", "on_reject", "grading", "grader_flags", "accept_score"),
    *("reject_score", "range", "scoring", "max_score", "score_aggregation", "require_pass"),
)
_TEST_EXTRAS = (
    *("hint", "description", "full_feedback", "input_visualizer_args", "output_visualizer_args"),
    *("static_validator_args", "answer_validator_args", "answer_validator_flags"),
)
_GRADER_FLAGS = (
    *("sum", "avg", "min", "max", "worst_error", "first_error", "no_errors", "always_accept"),
    *("ignore_sample", "accept_if_any_accepted"),
)
_RULE = ("permitted", "required", "score", "message", "use_for_time_limit")


def check_metadata(package: Package, meta: Fields) -> None:
    package.check_keys(meta, _METADATA, _CREDITS)
    limits = package.read_section(meta.get("limits"), "limits", _LIMITS, _OTHER_LIMITS)
    node = limits.get("time_multipliers")
    package.read_section(node, "time_multipliers", ["ac_to_time_limit"], ["time_limit_to_tle"])
    for key in ("grading", "scoring"):
        grading = package.read_section(meta.get(key), key, _GRADING, ["show_test_data_groups"])
        if "objective" in grading and grading["objective"].value == "min":
            raise package.refuse("a score that is to be minimised", grading["objective"].place)


def check_test_settings(package: Package, settings: Fields) -> None:
    package.check_keys(settings, _TEST_SETTINGS, _TEST_EXTRAS)
    draft_keys = ("score", "aggregation", "require_pass", "require-pass")
    package.read_section(settings.get("scoring"), "scoring", draft_keys)
    settings.read_choice("on_reject", ("break", "continue"), "break")
    if settings.read_choice("grading", ("default", "custom"), "default") == "custom":
        raise package.refuse("a custom grader program", settings["grading"].place)
    for flag in settings.read_words("grader_flags"):
        if flag not in _GRADER_FLAGS:
            place = settings["grader_flags"].place
            package.pass_over(f"the grader flag {flag}", flag, place, _GRADER_FLAGS)


def check_submission_rule(package: Package, fields: Fields) -> None:
    own = Fields((key, node) for key, node in fields.items() if not names_tests(key))
    package.check_keys(own, (*_RULE, "language", "entrypoint"), ("authors", "model_solution"))
    for key in filter(names_tests, fields):
        package.check_keys(read_fields(fields[key], key), _RULE)


def names_tests(key: str) -> bool:
    """Tells whether a key in submissions.yaml is a pattern of tests, with a rule of its own."""
    return key.startswith(("sample", "secret", "*", "{"))
