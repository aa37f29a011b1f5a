"""For random small problems, a package keeps each verdict and score, or else export refuses."""

from pathlib import Path

import pytest

from support.random_problems import draw_problem


def allowed_verdicts(ours, has_subtasks):
    """A partial score is a wrong answer without subtasks, and passes on a sample with them."""
    failures = [test for test in ours["tests"] if test["verdict"] not in ("AC", "SKIP")]
    if ours["verdict"] != "PA":
        return {ours["verdict"]}
    if not has_subtasks:
        return {"WA"}
    return {"AC", "PA", "WA", "RE"} if failures[0]["name"].startswith("samples/") else {"PA"}


def count_refusals(project, seeds):
    refused = 0
    for seed in seeds:
        id, files = f"p{seed}", draw_problem(seed)
        spec = files[f"problems/{id}/problem.yaml"]
        project.write(files)
        ran = project.judge("export", id, "--out", f"{id}.zip")
        if ran.code:
            assert (ran.code, "objective" in spec, "objective" in ran.err) == (2, True, True), (
                ran.err
            )
            assert not Path(f"{id}.zip").exists()
            refused += 1
            continue
        # A package is also given the files under solutions/ID, here and as contestants'.
        here, there = project.run(id), project.run(f"{id}.zip")
        assert there.code == 0, (seed, there.err)
        for theirs in there.json["submissions"]:
            ours = here.by_name[Path(theirs["name"]).name]
            assert theirs["score"] == pytest.approx(ours["score"], abs=1e-5), (seed, ours["name"])
            assert theirs["verdict"] in allowed_verdicts(ours, "groups" in spec), seed
        assert "late.py" in there.by_name
    return refused


def test_one_random_problem(project):
    assert count_refusals(project, [0]) == 0


@pytest.mark.slow
def test_random_problems(project):
    """These seeds draw each of the other checkers once, and 4 draws an objective."""
    assert count_refusals(project, [4, *range(10, 18)]) == 1
