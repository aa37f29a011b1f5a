"""Every route. Each view says who may reach it."""

from django.urls import path, register_converter
from django.urls.converters import IntConverter

from judge.web.api import views as api
from judge.web.api.feed import download_feed
from judge.web.pages import (
    accounts,
    assets,
    enrolment,
    errors,
    jury,
    messages,
    organiser,
    passwords,
    people,
    problems,
    rejudges,
    scoreboard,
    submissions,
)
from judge.web.pages.access import page


class _NumberConverter(IntConverter):
    regex = "[0-9]{1,15}"


register_converter(_NumberConverter, "number")

_API = "api/contests/<contest_id>"

urlpatterns = [
    path("", problems.list_problems, name="home"),
    path("problems/<id>", problems.show_problem, name="problem"),
    path("problems/<id>/submit", problems.send_solution, name="submit"),
    path("problems/<id>/files", problems.download_file, {"suffix": "zip"}, name="handout"),
    path("problems/<id>/pdf", problems.download_file, {"suffix": "pdf"}, name="pdf"),
    path("submissions", submissions.list_submissions, name="submissions"),
    path("submissions/<number:id>", submissions.show_submission, name="submission"),
    path("submissions/<number:id>/source", submissions.download_source, name="source"),
    path("team/submission/<number:id>", submissions.show_submission),  # DOMjudge's client's link
    path("scoreboard", scoreboard.show_scoreboard, name="scoreboard"),
    path("messages", messages.list_messages, name="messages"),
    path("messages/ask", messages.ask_question, name="ask"),
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("register", accounts.register, name="register"),
    path("account", accounts.change_password, name="account"),
    path("assets/<name>", assets.send_asset, name="asset"),
    path("organiser", organiser.show_overview, name="organiser"),
    path("organiser/clock", jury.change_clock, name="clock"),
    path("organiser/edits", jury.apply_edits, name="edits"),
    path("organiser/finalize", jury.finalize, name="finalize"),
    path("organiser/log", jury.show_log, name="log"),
    path("organiser/problems/<id>/withdraw", jury.withdraw, name="withdraw"),
    path("organiser/retry", organiser.retry_errors, name="retry"),
    path("organiser/tell", messages.tell_contestants, name="tell"),
    path("organiser/results.csv", organiser.download_results, name="results"),
    path("organiser/report.html", organiser.download_report, name="report"),
    path("organiser/submissions.zip", organiser.download_submissions, name="archive"),
    path("organiser/event-feed.ndjson", page("organiser")(download_feed), name="feed"),
    path(
        "organiser/submissions/<number:id>/tests/<number:number>/<kind>",
        submissions.download_test_file,
        name="test-file",
    ),
    path("organiser/submissions/<number:id>/ignore", jury.ignore, name="ignore"),
    path("organiser/submissions/<number:id>/overrule", jury.overrule, name="overrule"),
    path("organiser/rejudges/<id>", rejudges.show_rejudge, name="rejudge"),
    path("organiser/rejudges/<id>/change", rejudges.change_rejudge, name="change-rejudge"),
    path("organiser/people", people.list_people, name="people"),
    path("organiser/people/add", enrolment.add_people, name="add-people"),
    path("organiser/people/confirm", enrolment.confirm_people, name="confirm-people"),
    path("organiser/people/passwords", passwords.show_batch, name="passwords"),
    path("organiser/people/registration", people.switch_registration, name="registration"),
    path("organiser/people/<number:id>", people.show_person, name="person"),
    path("organiser/people/<number:id>/change", people.change_person, name="change-person"),
    path("api/", api.show_information),
    path("api", api.show_information),
    path("api/contests", api.list_contests),
    path(_API, api.show_contest),
    path(f"{_API}/<endpoint>", api.serve_endpoint),
    path(f"{_API}/<endpoint>/<id>", api.show_object),
    path(f"{_API}/submissions/<number:id>/files", api.download_files),
]

handler400 = errors.refuse_bad_request
handler404 = errors.refuse_unknown
handler500 = errors.report_fault
