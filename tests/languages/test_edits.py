import pytest

from judge.languages.edits import list_edits


def mutants(language, source):
    return {edit.apply(source) for edit in list_edits(language, source)}


def test_python():
    assert mutants("python", "if f(a, b) and c<d: x  # 1 < 2\n") == {
        "if f(a, b) or c<d: x  # 1 < 2\n",
        "if f(a, b) and c<=d: x  # 1 < 2\n",
        "if f(a, b): x  # 1 < 2\n",
        "if c<d: x  # 1 < 2\n",
        "if False: x  # 1 < 2\n",
    }


def test_cpp():
    assert mutants("cpp", "if (a || g(b)) x = y - 5LL;") == {
        "if (a && g(b)) x = y - 5LL;",
        "if (a) x = y - 5LL;",
        "if (g(b)) x = y - 5LL;",
        "if (0) x = y - 5LL;",
        "if (a || g(b)) x = y + 5LL;",
        "if (a || g(b)) x = y - 4LL;",
        "if (a || g(b)) x = y - 6LL;",
    }


def test_narrower_integers_smaller_arrays_and_dropped_resets():
    made = mutants("cpp", "; long long s; int a[200000]; void f() { seen.clear(); s = 0; }")
    assert {
        "; int s; int a[200000]; void f() { seen.clear(); s = 0; }",
        "; long long s; int a[20000]; void f() { seen.clear(); s = 0; }",
        "; long long s; int a[200000]; void f() { ; s = 0; }",
        "; long long s; int a[200000]; void f() { seen.clear(); ; }",
    } <= made
    assert "for t in ts:\n    pass\n" in mutants("python", "for t in ts:\n    seen = []\n")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", '"""a < 1\nb + 2"""\nprint(*a, "1 + 1", -x)\nif __name__ == "__main__": f()\n'),
        ("cpp", "#include <map>\nvector<pair<int, int>> v; /* 1 +\n 2 */ char* p; cout << '<';"),
        ("cpp", "if"),
    ],
)
def test_what_is_no_computation_is_left_alone(language, source):
    assert mutants(language, source) == set()
