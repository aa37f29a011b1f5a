"""Lists of people: who has an account, namesakes, and `judge accounts`."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from judge.contest.enrolment import Holder, plan_accounts
from judge.contest.names import ShownNames
from judge.contest.people import MAX_NAME_LENGTH, MAX_PEOPLE, Person, read_pasted
from support.serving import Client, Reply, on_both_databases

RENAMED = Holder("ann.lee", "Ann Smith", "Ann Lee", False)


def plan(names, *holders, namesakes=()):
    made = plan_accounts([Person(name) for name in names], holders, namesakes)
    return [one.shown_name for one in made.newcomers], [one.holder for one in made.matches]


@pytest.mark.parametrize(
    "name",
    [
        *("josé hill", "JOSE HILL", "JoséHill", "José-Hill.", "Ｊosé Hill", "J0sé HiII"),
        *("J\u043esé \u041dill", "J\u03bfsé Hill", "José\u200d Hill\u3164", "𝐉osé Hill\ufe0f"),
        *("Organiser", "organiser ", "\u041erganiser", "ЮЛИЯ"),
    ],
)
def test_a_name_that_looks_like_a_taken_one_is_taken(name):
    assert ShownNames(["José Hill", "Юлия"]).is_taken(name)


def test_names_that_look_different_stay_as_they_are():
    names = [
        "王伟",
        "王薇",
        "かな",
        "がな",
        "Юлия",
        "Yuliya",
        "Team 1",
        "Team 2",
        "C",
        "C++",
        "🙂",
        "🐙",
    ]
    names += ["राम", "रमा", "Анна", "Алла"]
    assert plan(names) == (names, [])


def test_namesakes_are_numbered_and_known_again():
    names = ["Ann", "Ann (2)", "ann", "Organiser", "x" * MAX_NAME_LENGTH, "x" * MAX_NAME_LENGTH]
    shown, _ = plan(names)
    assert shown[:4] == ["Ann", "Ann (2)", "ann (3)", "Organiser (2)"]
    assert shown[5] == "x" * (MAX_NAME_LENGTH - 4) + " (2)"
    holders = [Holder(f"u{row}", shown[row], names[row], True) for row in range(len(names))]
    assert plan(names, *holders) == ([], holders)


def test_the_longest_list_may_be_all_namesakes():
    shown, _ = plan(["Ann"] * MAX_PEOPLE)
    assert len(set(shown)) == MAX_PEOPLE


@pytest.mark.parametrize("name", ["Ann Lee", "Ann Smith", "ANN LÉE"])
def test_a_renamed_person_is_known_by_either_name(name):
    assert plan([name], RENAMED) == ([], [RENAMED])
    assert not plan_accounts([Person(name, "ann.lee")], [RENAMED]).newcomers


def test_an_account_is_one_persons_and_the_same_spelling_comes_first():
    assert plan(["Ann Lée", "Ann Lee"], RENAMED) == (["Ann Lée"], [RENAMED])
    assert plan(["Ann Smith"], RENAMED, namesakes={0}) == (["Ann Smith (2)"], [])
    for username in ("ann.lee", "organiser"):
        with pytest.raises(ValueError, match="is taken"):
            plan_accounts([Person("Bo", username)], [RENAMED])


@pytest.mark.parametrize(
    ("text", "people", "headings", "has_doubt"),
    [
        ("Lee, Ann\r\n\r\nBo\r\n", [Person("Lee, Ann"), Person("Bo")], [], False),
        ("Full name\nLee, Ann\nClass 9b:", [Person("Lee, Ann")], ["Full name", "Class 9b:"], False),
        ("Teams\nBo", [Person("Bo")], ["Teams"], False),
        ("Autumn Cup\nName\nBo", [Person("Autumn Cup"), Person("Bo")], ["Name"], True),
        ("Name\tUsername\nLee, Ann\tal", [Person("Lee, Ann", "al")], [], True),
        ("Ann\tLee", [Person("Ann Lee")], [], True),
    ],
)
def test_pasted_headings_are_not_people(tmp_path, text, people, headings, has_doubt):
    (path := tmp_path / "pasted").write_bytes(text.encode())
    doubts = []
    assert read_pasted(path, doubts.append) == (people, [Person(name) for name in headings])
    assert bool(doubts) == has_doubt


@pytest.mark.slow
def test_the_command_names_whom_it_passes_over_and_takes_a_namesake(server, project):
    (ann,) = server.start().add_people("Ann Lee")
    change = f"/organiser/people/{ann.id}/change"
    server.organiser.do(change, action="rename", name="Ann Smith")
    server.organiser.do(change, action="disable")
    project.write({"people.csv": "name\nAnn Lee\nЮлия\n"})
    out = server.run("accounts", "people.csv", "--out", "a.csv").out
    assert "Ann Lee, who has the account ann.lee, shown as Ann Smith, disabled" in out
    made = Reply(0, None, Path("a.csv").read_bytes()).rows
    assert [row["username"] for row in made] == ["yuliya"]
    project.write({"people.csv": "name,username\nЮлия,late\n"})
    assert "shown as Юлия (2)" in server.run("accounts", "people.csv", "--out", "b.csv").out
    server.organiser.await_words("/scoreboard", "Юлия (2)")
    assert list(server.results) == ["Юлия", "Юлия (2)"]
    assert "already" in server.run("accounts", "people.csv", "--out", "c.csv").out


@pytest.mark.slow
def test_the_command_makes_nothing_from_a_guess_and_changes_are_logged(server, project):
    project.write({"people.csv": "name\nJosé Núñez\n".encode("cp1252")})
    ran = server.run("accounts", "people.csv", "--out", "a.csv")
    assert (ran.code, "check Jos" in ran.err, Path("a.csv").exists()) == (2, True, False)
    assert server.run("accounts", "people.csv", "--out", "a.csv", "--encoding", "cp1252").code == 0
    server.start().add_people("Bo")
    server.organiser.do("/organiser/people/registration", action="open")
    with closing(sqlite3.connect("data/contest.sqlite3")) as data:
        log = data.execute("SELECT author, text FROM data_logentry").fetchall()
    assert set(log) >= {
        ("judge accounts", "Made 1 account: José Núñez (jose.nunez)."),
        ("Organiser (organiser)", "Made 1 account: Bo (bo)."),
        ("Organiser (organiser)", "Opened registration."),
    }


@pytest.mark.slow
@on_both_databases
def test_of_those_who_register_under_one_name_at_once_only_one_gets_it(server):
    server.write_spec("registration: open\n")
    server.start()

    def register(username):
        fields = {"name": "Ann Lee", "username": username, "password": "long enough"}
        return Client(server).post("/register", **fields).status

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(register, "abcdef")) == [302, *[409] * 5]
    assert list(server.results) == ["Ann Lee"]
