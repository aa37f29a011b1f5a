"""`judge run`."""

from judge.cli.context import Context
from judge.cli.judged import write_reports
from judge.errors import JudgeError
from judge.model import JudgedSolution, TestResult
from judge.reports.terminal import RunReport
from judge.run.feature import RunRequest, run_solutions
from judge.selection import as_argument, name_as_arguments


def main(context: Context) -> int:
    options = context.options
    request = context.build_request(RunRequest)
    result = context.perform(run_solutions, request)
    submissions = result.submissions

    def command_to_repeat(judged: JudgedSolution, test: TestResult | None) -> str:
        problem, solution = name_as_arguments(request.names, judged.problem, judged.solution)
        words = [problem, solution] if result.names_problem else [solution]
        if test:
            words.append(f"--test={test.name}")
        if request.checker:
            words += ["--checker", as_argument(request.checker)]
        if request.debug:
            words.append("--debug")
        return context.command_line("run", *words)

    if request.dialogue:
        from judge.reports import dialogues

        dialogues.show(context.screen, context.store.read, submissions, options.verbose)
    report = RunReport(context.screen, context.store.read, command_to_repeat, options.verbose)
    report.show(submissions, context.judge.isolation, context.seconds)
    if request.debug and not any(judged.diagnosis for judged in submissions):
        context.progress.note("--debug had no failed run to explain")
    write_reports(context, submissions)
    if result.has_judge_error:
        return JudgeError.exit_code
    return 1 if any(judged.missed for judged in submissions) else 0
