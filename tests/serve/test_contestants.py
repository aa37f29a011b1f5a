"""What a contestant does: signs in, submits, tries, asks; and the limits on each."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import needs
from support.project import PRODUCT, SUM, zipped
from support.serving import Client, on_both_databases
from support.waiting import eventually

SLEEPER = "import time; time.sleep(1.5); print(4)"


@on_both_databases
def test_a_contestant_registers_submits_and_is_ranked(server):
    server.write_spec("registration: open\n")
    ann = Client(server.start(), "ann", "long enough")
    assert ann.get("/problems/sum").headers["Location"] == "/sign-in?next=%2Fproblems%2Fsum"
    ann.do("/register", name=" Ann  Lee ", username="Ann ", password="long enough")
    assert "Sample input 1 2 2 Sample output 1 4" in ann.get("/problems/sum").words
    assert [ann.solve(source) for source in ("print(", "print(5)", SUM)] == ["CE", "WA", "AC"]
    assert "SyntaxError" in ann.get("/submissions/1").words
    assert "Input 2 2 Output 5 Answer 4" in ann.get("/submissions/2").words
    assert "1 Ann Lee 100 100 3 tries" in server.stranger.get("/scoreboard").words
    assert server.results["Ann Lee"] == {
        "rank": "1",
        "contestant": "Ann Lee",
        "username": "ann",
        "sum": "100",
        "total": "100",
    }


@pytest.mark.slow
def test_a_source_gives_the_same_verdict_however_it_is_sent(server):
    server.write_spec("limits: {submissions_per_minute: 99}\n")
    (ann,) = server.start().add_people("Ann")
    text = f"# Größe der Summe, für Jürgen\nassert len('äö') == 2\n{SUM}"
    files = {
        "a.py": text.encode(),
        "A (1).PY.txt": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "../../random.py": text.encode("utf-16"),
        "-c.py": f"# coding: cp1252\n{text}".encode("cp1252"),
        "ё" * 300 + ".py": text.encode(),
        "work.zip": zipped({"w/main.py": "import part", "w/part.py": SUM, "__MACOSX/._a": "\0"}),
    }
    for name, content in files.items():
        id = ann.submit(language="", files=[("file", name, content)])
        assert ann.await_judgement(id)["judgement_type_id"] == "AC", name
        assert name.endswith(".zip") or ann.get(f"/submissions/{id}/source").body == content
    assert ann.solve(f"# coding: cp1252\n{text}".replace("\n", "\r\n")) == "AC"


@pytest.mark.slow
def test_a_java_class_may_have_any_name(server):
    needs.language("java")
    server.write_spec("languages: [java]\n")
    (ann,) = server.start().add_people("Ann")
    source = "public class Adder { public static void main(String[] a) { var s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }"
    assert ann.solve(source, language="java") == "AC"
    assert ann.solve(language="", files=[("file", "Adder.java", source.encode())]) == "AC"


@pytest.mark.slow
def test_what_cannot_be_judged_is_refused_with_its_cause_and_costs_nothing(server):
    server.write_spec("limits: {source: 1KiB, submissions_per_minute: 2}\n")
    ann, bo = server.start().add_people("Ann", "Bo")
    one_file = lambda name, content: {"files": [("file", name, content)]}  # noqa: E731
    for fields, status, words in [
        ({"source": " \n"}, 400, "is empty"),
        ({"source": SUM}, 400, "Choose the language"),
        ({"source": SUM, "language": "cpp"}, 400, "The choices are python"),
        ({"source": "#" * 1025}, 413, "limit of 1 KiB"),
        (one_file("a.docx", b"x"), 400, "tells no language"),
        (one_file("a.zip", b"x"), 400, "Cannot unpack"),
        (one_file("a.zip", zipped({"a.py": "#" * 9999})), 400, "past the limit of 1 KiB"),
        (one_file("a.zip", zipped({"a.py": SUM, "b.py": SUM})), 400, "call it main.py"),
        ({"files": [("file", "a.py", b"1")] * 2}, 400, "same name"),
        ({"source": SUM, **one_file("a.py", b"1")}, 400, "both a file and pasted"),
    ]:
        reply = ann.post("/problems/sum/submit", **fields)
        assert (reply.status, words in reply.words) == (status, True), reply.words[-200:]
        assert "/tmp" not in reply.words
    huge = ann.send("POST", "/problems/sum/submit", headers={"Content-Length": str(1 << 30)})
    assert huge.status == 413
    assert [ann.submit(SUM), ann.submit(SUM)] == [1, 2]
    refused = ann.post("/problems/sum/submit", source="print('kept')", language="python")
    assert (refused.status, 0 < int(refused.headers["Retry-After"]) <= 60) == (429, True)
    assert "limit is 2 submissions a minute" in refused.words and "print('kept')" in refused.words
    assert ann.call_submit({"a.py": SUM}).status == 429
    assert bo.solve(SUM) == "AC"


@pytest.mark.slow
@on_both_databases
def test_a_form_that_is_sent_twice_makes_one_submission(server):
    (ann,) = server.start().add_people("Ann")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: ann.submit(SUM, nonce="n"), range(4))) == {1}
    assert "sent this already, as submission 1" in ann.get("/submissions/1").words
    assert [ann.submit(PRODUCT, nonce="n"), ann.submit(SUM, nonce="m")] == [2, 3]


@pytest.mark.slow
def test_a_trial_shows_its_output_and_is_no_submission(server):
    (ann,) = server.start().add_people("Ann")

    def run(source, input):
        fields = {"source": source, "language": "python", "action": "try", "input": input}
        assert ann.post("/problems/sum/submit", **fields).status == 200
        return eventually(
            lambda: "Running" not in (words := ann.get("/problems/sum").words) and words
        )

    assert "Output '5 6\\n7\\n'" in run("import sys; print(repr(sys.stdin.read()))", "5 6\r\n7")
    assert "ZeroDivisionError" in run("1 / 0", "")
    assert "SyntaxError" in run("(", "")
    assert "wrote more than 1 MiB" in run("print('x' * 2_000_000)", "")
    too_long = ann.post("/problems/sum/submit", action="try", input="1" * (1 << 20) + "1")
    assert too_long.status == 413
    assert ann.call("submissions").json == []
    assert server.results["Ann"]["total"] == "0"


@pytest.mark.slow
def test_a_flood_of_submissions_and_a_trial_wait_for_the_others(server):
    ann, bo, cy = server.start("-j", "1").add_people("Ann", "Bo", "Cy")
    flood = [ann.submit(f"{SLEEPER} # {number}") for number in range(6)]
    cy.post("/problems/sum/submit", source=SUM, language="python", action="try", input="1 2")
    assert bo.solve(SUM) == "AC"
    assert len(ann.call("judgements").json) < len(flood) - 2


@pytest.mark.slow
def test_a_long_submission_lets_a_later_one_go_first(server, project):
    files = {
        f"data/{n}.{kind}": text
        for n in range(12)
        for kind, text in (("in", f"{n} 0\n"), ("ans", f"{n}\n"))
    }
    project.problem(files=files, id="long")
    server.write_spec(problems="sum, long")
    ann, bo = server.start("-j", "1").add_people("Ann", "Bo")
    ann.submit(f"import time; time.sleep(0.6)\n{SUM}", "long")
    ann.await_words("/submissions", "Test ")
    assert (bo.solve(SUM), ann.call("judgements").json) == ("AC", [])


@pytest.mark.slow
def test_outputs_must_name_a_test_and_beating_the_jury_is_told(server, project):
    spec = "output_only: true\nobjective: maximize\nchecker: checker.py\ntests: [big/*.in]\n"
    checker = (
        "from checkers import checker\n@checker\ndef check(inp, out, ans):\n    return out.int()\n"
    )
    project.problem(
        spec, files={"checker.py": checker, "big/a.in": "1\n", "big/a.ans": "10\n"}, id="most"
    )
    server.write_spec(problems="most")
    (ann,), organiser = server.start().add_people("Ann"), server.organiser
    refused = ann.post("/problems/most/submit", files=[("file", "b.out", b"5")])
    assert (refused.status, "called a.out" in refused.words) == (400, True)
    for value, total in ((b"5", "50"), (b"10", "100"), (b"20", "100")):
        assert "is beaten" not in organiser.get("/organiser").words
        ann.solve(problem="most", language="", files=[("file", "a.out", value)])
        assert server.results["Ann"]["total"] == total
    assert "best on most is beaten by 1 submission" in organiser.get("/organiser").words
    project.write({"class.zip": organiser.get("/organiser/submissions.zip").body})
    assert project.judge("grade", "class.zip", "--json", "-").totals == {"Ann (ann)": 100}


@pytest.mark.slow
def test_wrong_passwords_lock_nobody_else_out(server):
    ann, bo = server.start().add_people("Ann", "Bo")
    guesser = server.stranger
    guess = lambda name: guesser.post("/sign-in", username=name, password="guess").status  # noqa: E731
    assert [guess("ann") for _ in range(11)] == [401] * 10 + [429]
    assert {guess(f"nobody{number}") for number in range(200)} == {401}
    assert Client(server, "ann", "guess").call("account").status == 429
    assert ann.get("/").status == 200
    assert Client(server, " BO", f"{bo.password} ").sign_in().get("/").status == 200


@pytest.mark.slow
def test_forms_need_their_token_and_sign_in_leads_nowhere_else(server):
    (ann,) = server.start().add_people("Ann")
    fields = {"source": SUM, "language": "python"}
    assert ann.post("/problems/sum/submit", csrfmiddlewaretoken="", **fields).status == 403
    elsewhere = {"Origin": "http://example.org"}
    assert ann.post("/problems/sum/submit", headers=elsewhere, **fields).status == 403
    assert ann.call("clarifications", {"text": "?"}, **elsewhere).status == 403
    assert ann.get("/api/contests/round/submissions").status == 401  # a cookie is not enough
    assert ann.get("/sign-out").status == 405
    assert ann.get("/", Host="example.org").status == 400
    for target in ("//example.org", "http://example.org", "/%5Cexample.org", "/%0Ax"):
        assert ann.get(f"/sign-in?next={target}").headers["Location"] == "/"
    assert ann.get("/sign-in?next=/messages").headers["Location"] == "/messages"


@pytest.mark.slow
def test_a_new_password_ends_the_other_sessions(server):
    (ann,) = server.start().add_people("Ann")
    other = Client(server, ann.username, ann.password).sign_in()
    assert ann.post("/account", old="wrong", new="a new password").status == 401
    assert ann.post("/account", old=ann.password, new="short").status == 400
    ann.do("/account", old=ann.password, new="a new password")
    assert (ann.get("/").status, other.get("/").status) == (200, 302)
    assert other.call("account").status == 401


@pytest.mark.slow
def test_every_kind_of_task_is_judged_and_the_download_grades_alike(server, project):
    kinds = ("subtasks", "interactive", "grader", "function", "output-only")
    for kind in kinds:
        project.start_from(kind, kind)
    outputs = project.folder / "solutions/output-only/one_truck"
    server.write_spec("scoring: subtasks\nlimits: {submissions_per_minute: 99}\n", ", ".join(kinds))
    ann, bo = server.start().add_people("Ann grader", "../Bo/")
    read = lambda path: (project.folder / "solutions" / path).read_text()  # noqa: E731
    for path, verdict in {
        "subtasks/all_pairs.py": "TLE",
        "subtasks/zeros_and_ones.py": "WA",
        "interactive/halving.py": "AC",
        "grader/by_sorting.py": "AC",
        "function/minds_case.py": "WA",
    }.items():
        assert ann.solve(read(path), path.partition("/")[0]) == verdict
    assert "small AC 30 of 30 binary TLE 0 of 20" in ann.get("/submissions/1").words
    for path in sorted(outputs.iterdir()):
        bo.solve(problem="output-only", language="", files=[("file", path.name, path.read_bytes())])
    whole = zipped({path.name: path.read_bytes() for path in outputs.iterdir()})
    ann.solve(problem="output-only", language="", files=[("file", "all.zip", whole)])
    several = {"main.py": "import subtasks", "subtasks.py": read("subtasks/counter.py")}
    bo.await_judgement(bo.call_submit(several, "subtasks").json["id"])
    assert bo.solve("print('! 0')", "interactive") == "WA"
    assert bo.await_judgement(stuck := bo.submit("input(); input(); input()", "interactive"))
    assert "flush your output" in bo.get(f"/submissions/{stuck}").words
    assert bo.post("/problems/interactive/submit", action="try", source=SUM).status == 400
    results = server.results
    assert results["Ann grader"]["subtasks"] == "50"
    assert results["../Bo/"]["output-only"] == results["Ann grader"]["output-only"] != "0"
    project.write({"class.zip": server.organiser.get("/organiser/submissions.zip").body})
    graded = project.judge("grade", "class.zip", "--count", "subtasks", "--json", "-")
    totals = {re.search(r"\((.*)\)", name)[1]: total for name, total in graded.totals.items()}
    assert totals == {row["username"]: float(row["total"]) for row in results.values()}
    report = server.organiser.get("/organiser/report.html").text
    assert "the best subtasks of several submissions" in report
