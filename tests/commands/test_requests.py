"""Flags and keywords fill a request by name, so a misspelled one would be passed over."""

import inspect

import pytest

from judge import Judge
from judge.audit.check_files import CheckRequest
from judge.audit.feature import AuditRequest
from judge.audit.timing import TimeRequest
from judge.cli.arguments import parse
from judge.cli.options import Options
from judge.export.feature import ExportRequest
from judge.grade.request import GradeRequest
from judge.handout.feature import HandoutRequest
from judge.run.feature import RunRequest
from judge.statements.feature import StatementRequest
from judge.stress.generating import GenerateRequest
from judge.stress.request import StressRequest

COMMANDS = {
    "run": RunRequest,
    "grade class": GradeRequest,
    "stress": StressRequest,
    "audit": AuditRequest,
    "generate sum --out x": GenerateRequest,
    "check sum 1.in": CheckRequest,
    "time sum": TimeRequest,
    "statement --out x": StatementRequest,
    "handout --out x": HandoutRequest,
    "export sum --out x": ExportRequest,
}


@pytest.mark.parametrize(("command", "kind"), COMMANDS.items())
def test_each_flag_is_read_by_its_command_or_fills_its_request(command, kind):
    flags = vars(parse(command.split())).keys()
    assert flags - {"command", *Options.__annotations__} <= set(kind.__struct_fields__)


@pytest.mark.parametrize(
    ("method", "kind"),
    [(Judge.grade, GradeRequest), (Judge.stress, StressRequest), (Judge.audit, AuditRequest)],
)
def test_a_method_has_its_requests_fields_as_arguments(method, kind):
    arguments = inspect.signature(method).parameters.keys()
    assert arguments - {"self", "rejudge"} == set(kind.__struct_fields__)
