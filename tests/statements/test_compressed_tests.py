"""Compressed samples are shown, and compressed secret tests stay secret."""

import gzip
import zipfile

import pytest

pytestmark = pytest.mark.quick


def test_a_packages_compressed_sample_is_handed_out(project):
    sample = {"1.in.gz": gzip.compress(b"4 4\n"), "1.ans.gz": gzip.compress(b"8\n")}
    project.write({f"p/data/sample/{name}": data for name, data in sample.items()})
    project.write({"p/problem.yaml": "name: Sum", "p/.timelimit": "1"})
    project.write({"p/statement/problem.en.md": "Add them."})
    assert project.judge("handout", "p", "--out", "h.zip").code == 0
    with zipfile.ZipFile("h.zip") as handout:
        samples = [handout.read(name) for name in handout.namelist() if "samples/" in name]
    assert sorted(samples) == [b"4 4\n", b"8\n"]


def test_a_compressed_secret_test_is_no_attachment(project):
    project.problem(files={"statement.md": "Add.", "attachments/2.in.gz": gzip.compress(b"1 2\n")})
    ran = project.judge("handout", "sum", "--out", "h.zip")
    assert "would hold the secret test data/2" in ran.err
