"""A compiler reads its head start where that lies, at each level of isolation."""

import pytest
from msgspec.structs import replace

from support import needs


@pytest.fixture
def build_second(arena, tmp_path, monkeypatch):
    """The first program that wants a head start does without."""
    if "head-start" not in arena.engine.machine.shortcuts:
        pytest.skip("JUDGE_NO_SHORTCUTS has turned head starts off")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(arena.engine.machine, "count", lambda key: 0)
    return lambda language, source: [
        arena.build(language, f"{source} // {tmp_path} {number}") for number in range(2)
    ][1]


@pytest.fixture
def small_header():
    """Its bits/stdc++.h is quick to precompile, and declares what the real one does not."""
    language = replace(needs.language("cpp"), standards={})
    files = language.head_start.files | {"bits/all.h": "int marker; [[deprecated]] int old;"}
    return replace(language, head_start=replace(language.head_start, files=files))


@pytest.mark.slow
def test_a_precompiled_header_is_used(build_second, small_header):
    source = "#include <bits/stdc++.h>\nint main() { return marker; }"
    assert not build_second(small_header, source).error


@pytest.mark.slow
def test_a_compile_that_speaks_of_the_header_is_repeated_without_it(build_second, small_header):
    log = build_second(small_header, "#include <bits/stdc++.h>\nint main() { return old; }").log
    assert "not declared" in log and "all.h" not in log


@pytest.mark.slow
def test_javac_loads_its_classes_from_the_archive(build_second):
    language = replace(needs.language("java"), flags="-J-Xlog:class+load:stderr")
    build = build_second(language, "class A { public static void main(String[] a) {} }")
    assert "shared objects file (top)" in build.log
