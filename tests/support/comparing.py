"""Compares JSON with what an earlier release gave."""

UNSTEADY = {"cpu_ms", "wall_ms", "memory_kib", "cached", "isolation", "compiler_output"}


def only_fields_of(old, new):
    """Returns `new` without the fields that were added later, or that vary from run to run."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys()
        return {key: only_fields_of(old[key], new[key]) for key in old.keys() - UNSTEADY}
    if isinstance(old, list):
        return [only_fields_of(*pair) for pair in zip(old, new, strict=True)]
    return new
