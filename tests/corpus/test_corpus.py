"""Right programs, written as contestants write them, are accepted in every language."""

import shutil
from pathlib import Path

import pytest

from support import needs

WORKSPACE = Path(__file__).with_name("workspace")
SOURCES = sorted((WORKSPACE / "solutions/tree").iterdir())
LANGUAGES = sorted({needs.languages().of_file(path.name).id for path in SOURCES})
NEEDS_DOTNET = "modern_top_level.cs"

pytestmark = pytest.mark.slow


def assert_all_accepted(project, names):
    """They run at the strongest level, are then recalled, and run again from stored builds."""
    shutil.copytree(WORKSPACE, project.folder, dirs_exist_ok=True)
    again = ["--rejudge", "--isolation", needs.level("landlock")]
    for flags, rerun in (([], names), ([], []), (again, names)):
        ran = project.run("tree", *names, "-j1", *flags)
        assert ran.verdicts == dict.fromkeys(names, "AC"), ran.err
        assert ran.rerun == set(rerun)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_corpus_is_accepted(project, language):
    if language == "csharp":
        needs.command("dotnet")
    extensions = needs.language(language).extensions
    assert_all_accepted(project, [p.name for p in SOURCES if p.suffix in extensions])


def test_csharp_is_accepted_with_mono_alone(project, monkeypatch):
    (folder := project.folder.parent / "tools/bin").mkdir(parents=True)
    for name in ("mcs", "mono"):
        (folder / name).symlink_to(needs.command(name))
    monkeypatch.setenv("PATH", str(folder))
    names = [path.name for path in SOURCES if path.suffix == ".cs" and path.name != NEEDS_DOTNET]
    assert_all_accepted(project, names)
